// The one place that turns a file's bytes into text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hipguide {

// Gives UTF-8 for UTF-8 or UTF-16, without the byte-order mark. Other bytes pass unchanged.
class TextDecoder {
 public:
  static constexpr size_t start_size = 4;

  // `start` is the file's first bytes, which decode() must be given too.
  explicit TextDecoder(std::string_view start);

  // A block may end inside a character. The result lasts until the next call, or as `block` does.
  std::string_view decode(std::string_view block);

 private:
  enum class Encoding : uint8_t { utf8, utf16_little, utf16_big };

  Encoding encoding_ = Encoding::utf8;
  size_t mark_left_ = 0;
  std::string pending_;
  std::string text_;
};

// Half a surrogate pair is dropped.
std::string from_utf16(std::u16string_view units);

}  // namespace hipguide
