#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace hipguide {

// Turns offsets, in rising order, into lines and columns.
class Locator {
 public:
  struct Place {
    uint32_t line;
    uint32_t column;           // In characters, from 1.
    std::string_view excerpt;  // The line, or the part of a long one that starts at the offset.
  };

  explicit Locator(std::string_view text) : text_(text) {}

  Place locate(uint32_t offset) {
    const std::string_view passed = text_.substr(at_, offset - at_);
    line_ += std::ranges::count(passed, '\n');
    if (const size_t newline = passed.rfind('\n'); newline != std::string_view::npos) {
      at_ = line_start_ = at_ + newline + 1;
      column_ = 1;
    }
    for (; at_ < offset; ++at_) column_ += int{(text_[at_] & 0xC0) != 0x80};
    const std::string_view rest = text_.substr(
        offset - line_start_ < longest_excerpt ? line_start_ : offset, longest_excerpt);
    return {line_, column_, rest.substr(0, rest.find('\n'))};
  }

 private:
  static constexpr size_t longest_excerpt = 200;

  std::string_view text_;
  size_t at_ = 0;
  size_t line_start_ = 0;
  uint32_t line_ = 1;
  uint32_t column_ = 1;
};

}  // namespace hipguide
