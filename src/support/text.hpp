#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipguide {

using Strings = std::vector<std::string>;

// UTF-8 with LF line ends, from text that may have a byte-order mark, UTF-16 or CRLF.
std::string decode_text(std::string_view bytes);

// Drops colour codes and control characters, so that output is safe to store and print.
std::string plain_text(std::string_view output);

Strings split_lines(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
std::string trim(std::string_view text);
std::string shell_quote(std::string_view word);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Up to three candidates that `word` may be a slip for, best first.
Strings nearest(std::string_view word, const Strings& candidates);

std::string sha256(std::string_view bytes);

}  // namespace hipguide
