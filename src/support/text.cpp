#include "support/text.hpp"

#include <re2/re2.h>
#include <sha2.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "support/encoding.hpp"

namespace hipguide {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column < row.size(); ++column) {
      const size_t substituted = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({substituted, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  std::string text(TextDecoder(bytes).decode(bytes));
  if (!contains(text, "\r")) return text;
  return replace_all(replace_all(std::move(text), "\r\n", "\n"), "\r", "\n");
}

std::string plain_text(std::string_view output) {
  static const RE2 controls(R"(\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f])", RE2::Latin1);
  std::string text(output);
  RE2::GlobalReplace(&text, controls, "");
  return text;
}

Strings split_lines(std::string_view text) {
  Strings lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  if (from.empty()) return text;
  std::string replaced;
  size_t done = 0;
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    replaced.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return replaced.append(text, done);
}

std::string trim(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(" \t\n") - first + 1));
}

std::string shell_quote(std::string_view word) {
  static const RE2 plain(R"([\w@%+=:,./-]+)");
  std::string text(word);
  return RE2::FullMatch(text, plain) ? text : "'" + replace_all(text, "'", R"('\'')") + "'";
}

Strings nearest(std::string_view word, const Strings& candidates) {
  constexpr size_t longest_word = 200;
  word = word.substr(0, longest_word);
  std::vector<std::pair<size_t, std::string>> ranked;
  for (const std::string& candidate : candidates) {
    const std::string_view last_part = std::string_view(candidate).substr(candidate.rfind('/') + 1);
    const size_t distance =
        std::min(edit_distance(word, candidate), edit_distance(word, last_part));
    ranked.emplace_back(contains(candidate, word) ? 0 : distance, candidate);
  }
  std::ranges::sort(ranked);
  Strings best;
  for (const auto& [distance, candidate] : ranked) {
    if (best.size() < 3 && distance <= ranked.front().first + 1) best.push_back(candidate);
  }
  return best;
}

std::string sha256(std::string_view bytes) {
  std::array<char, SHA256_DIGEST_STRING_LENGTH> hex{};
  return SHA256Data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), hex.data());
}

}  // namespace hipguide
