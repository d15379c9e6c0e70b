#include "scan/placeholders.hpp"

#include <algorithm>
#include <cctype>
#include <functional>

#include "support/text.hpp"

namespace hipguide {
namespace {

constexpr size_t longest_placeholder = 200;
constexpr size_t longest_tag = 2000;

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<uint8_t>(letter)) != 0 || letter == '_';
}

// The length of what `text` starts with, up to and with `closer`. 0 if one of `stops` is sooner.
size_t enclosed(std::string_view text, std::string_view opener, std::string_view closer,
                std::string_view stops) {
  if (!text.starts_with(opener)) return 0;
  const std::string_view inside = text.substr(opener.size(), longest_placeholder);
  const size_t end = inside.find(closer);
  if (end == std::string_view::npos || end == 0) return 0;
  if (inside.substr(0, end).find_first_of(stops) != std::string_view::npos) return 0;
  return opener.size() + end + closer.size();
}

size_t placeholder_length(std::string_view text) {
  // `{{1, 2}}` is an initialiser, and `{{ f(); }}` a block with its braces doubled.
  if (const size_t length = enclosed(text, "{{", "}}", ";{\n")) {
    const std::string_view inside = text.substr(2, length - 4);
    return inside.find(',') == std::string_view::npos || contains(inside, "(") ? length : 0;
  }
  if (const size_t length = enclosed(text, "%(", ")", " ()\n")) {
    const std::string_view conversion = text.substr(length, 1);
    return conversion == "s" || conversion == "d" ? length + 1 : 0;
  }
  return std::max(enclosed(text, "${", "}", ";{\n"), enclosed(text, "@", "@", " \t\n();,\"'"));
}

// Finds one kind of tag, at rising offsets, without searching any text twice for its closer.
class Tags {
 public:
  Tags(std::string_view opener, std::string_view closer) : opener_(opener), closer_(closer) {}

  // 0 if none starts there. A statement inside shows that the marks were something else.
  size_t length_at(std::string_view text, size_t at, bool may_hold_code) {
    if (!text.substr(at).starts_with(opener_)) return 0;
    if (end_ < at + opener_.size()) end_ = text.find(closer_, at + opener_.size());
    if (end_ - at > longest_tag) return 0;
    if (!may_hold_code && contains(text.substr(at, end_ - at), ";")) return 0;
    return end_ + closer_.size() - at;
  }

 private:
  std::string_view opener_;
  std::string_view closer_;
  size_t end_ = 0;
};

void make_name(std::string& text, size_t at, size_t length) {
  std::replace_if(&text[at], &text[at + length], std::not_fn(is_name_letter), '_');
}

}  // namespace

void fill_placeholders(std::string& text, Language language) {
  const bool is_program = language == Language::cpp || language == Language::python;
  Tags statements("{%", "%}");
  Tags comments("{#", "#}");
  for (size_t at = 0; (at = text.find_first_of("{$@%", at)) != std::string::npos; ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    const bool after_dollar = at > 0 && text[at - 1] == '$';
    const size_t tag = std::max(statements.length_at(text, at, false),
                                after_dollar ? 0 : comments.length_at(text, at, true));
    if (tag != 0) {
      std::replace_if(&text[at], &text[at + tag], [](char letter) { return letter != '\n'; }, ' ');
    } else if (is_program && rest.starts_with("%%")) {
      text[++at] = ' ';
    } else if (is_program) {
      make_name(text, at, placeholder_length(rest));
    }
  }
}

void fill_format_fields(std::string& text, size_t begin) {
  for (size_t at = begin; (at = text.find_first_of("{}", at)) != std::string::npos; ++at) {
    if (text[at + 1] == text[at]) {
      text[++at] = ' ';
    } else {
      const std::string_view rest = std::string_view(text).substr(at);
      make_name(text, at, rest.starts_with("{}") ? 2 : enclosed(rest, "{", "}", ";{\n"));
    }
  }
}

}  // namespace hipguide
