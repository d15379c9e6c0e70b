#include "support/encoding.hpp"

#include <algorithm>
#include <locale>

namespace hipguide {
namespace {

// Not iconv: glibc's loads its UTF-16 from a shared library, which a static program may not find.
struct Utf16 : std::codecvt<char16_t, char, std::mbstate_t> {};

}  // namespace

std::string from_utf16(std::u16string_view units) {
  static const Utf16 converter;
  constexpr size_t most_bytes_for_a_unit = 3;
  std::string text(units.size() * most_bytes_for_a_unit, '\0');
  char* written = text.data();
  for (const char16_t* read = units.begin(); read != units.end();) {
    std::mbstate_t state{};
    converter.out(state, read, units.end(), read, written, text.data() + text.size(), written);
    if (read != units.end()) ++read;
  }
  text.resize(written - text.data());
  return text;
}

TextDecoder::TextDecoder(std::string_view start) {
  // Text starts with ASCII, so UTF-16 with no mark has a zero in every other byte.
  std::string zeros;
  for (const char byte : start.substr(0, start_size)) zeros += byte == '\0' ? '0' : 'x';
  const bool little = start.starts_with("\xFF\xFE");
  const bool big = start.starts_with("\xFE\xFF");
  if (little || zeros == "x0x0") encoding_ = Encoding::utf16_little;
  if (big || zeros == "0x0x") encoding_ = Encoding::utf16_big;
  if (little || big) mark_left_ = 2;
  if (start.starts_with("\xEF\xBB\xBF")) mark_left_ = 3;
}

std::string_view TextDecoder::decode(std::string_view block) {
  const size_t skipped = std::min(mark_left_, block.size());
  mark_left_ -= skipped;
  block.remove_prefix(skipped);
  if (encoding_ == Encoding::utf8) return block;

  pending_ += block;
  const size_t high = encoding_ == Encoding::utf16_big ? 0 : 1;
  std::u16string units(pending_.size() / 2, u'\0');
  for (size_t at = 0; at < units.size(); ++at) {
    units[at] = (pending_[2 * at + high] & 0xFF) << 8 | (pending_[2 * at + 1 - high] & 0xFF);
  }
  const bool ends_inside_a_pair = !units.empty() && (units.back() & 0xFC00) == 0xD800;
  if (ends_inside_a_pair) units.pop_back();
  pending_.erase(0, 2 * units.size());
  text_ = from_utf16(units);
  return text_;
}

}  // namespace hipguide
