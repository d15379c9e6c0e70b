#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/encoding.hpp"
#include "support/text.hpp"

namespace hipguide {

// Text that was gathered from places in an outer one, and remembers them.
class MappedText {
 public:
  std::string text;

  // Appends `piece`, which is at `from` in the outer text.
  void copy(std::string_view piece, size_t from) {
    if (!piece.empty()) add(piece, from, true);
  }
  // Appends `piece`, which stands for what is at `from`.
  void insert(std::string_view piece, size_t from) { add(piece, from, false); }

  // Appends the inside of a string of C++, Python or JSON, with its escapes undone.
  void unescape(std::string_view literal, size_t from) {
    for (size_t at = 0; at < literal.size();) {
      const size_t slash = std::min(literal.find('\\', at), literal.size());
      copy(literal.substr(at, slash - at), from + at);
      if (slash + 1 >= literal.size()) return;
      at = slash + 2;
      std::string meaning;
      const char letter = literal[slash + 1];
      if (letter == 'u' || letter == 'x') {
        const std::string_view digits = literal.substr(at, letter == 'u' ? 4 : 2);
        uint16_t code = 0;
        at += std::from_chars(digits.begin(), digits.end(), code, 16).ptr - digits.begin();
        const bool is_surrogate = (code & 0xF800) == 0xD800;
        meaning = code < ' ' || is_surrogate || code == 0xFEFF
                      ? " "
                      : from_utf16(std::u16string(1, code));
      } else if (letter == 'n' || letter == 't') {
        meaning = letter == 'n' ? "\n" : "\t";
      } else if (contains("\\\"'/", {&letter, 1})) {
        meaning = letter;
      } else if (letter != '\n' && letter != 'r') {
        meaning = literal.substr(slash, 2);
      }
      insert(meaning, from + slash);
    }
  }

  // The offset in the outer text.
  uint32_t origin(uint32_t offset) const {
    const auto after = std::ranges::upper_bound(pieces_, offset, {}, &Piece::at);
    if (after == pieces_.begin()) return 0;
    const Piece& piece = after[-1];
    return piece.from + (piece.copied ? offset - piece.at : 0);
  }

 private:
  struct Piece {
    uint32_t at;
    uint32_t from;
    bool copied;
  };

  void add(std::string_view piece, size_t from, bool copied) {
    pieces_.push_back({static_cast<uint32_t>(text.size()), static_cast<uint32_t>(from), copied});
    text += piece;
  }

  std::vector<Piece> pieces_;
};

}  // namespace hipguide
