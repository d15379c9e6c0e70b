#include "scan/settings.hpp"

#include <algorithm>
#include <vector>

#include "scan/piece.hpp"

namespace hipguide {
namespace {

// `NAME=${OTHER:-word}` becomes `NAME=word`.
void take_defaults(std::string& script) {
  static const RE2 setting(R"re(\w=("?\$\{\w+:-"?([\w.,:/^=+-]+)"?\}"?)\s)re", RE2::Latin1);
  Piece rest(script);
  Piece whole, word;
  while (RE2::FindAndConsume(&rest, setting, &whole, &word)) {
    std::string value(word.data(), word.size());
    value.resize(whole.size(), ' ');
    std::ranges::copy(value, script.begin() + (whole.data() - script.data()));
  }
}

// Blanks what the pattern's one group takes.
void blank_each(std::string& text, const RE2& pattern) {
  Piece rest(text);
  for (Piece found; RE2::FindAndConsume(&rest, pattern, &found);) {
    std::fill_n(text.begin() + (found.data() - text.data()), found.size(), ' ');
  }
}

// The `name: NAME` and `value: word` of Kubernetes become `name: NAME: word`.
void join_variables(std::string& text) {
  static const RE2 pair(
      R"re(\bname["']?[:=] *["']?[A-Z]\w*["']?((?:,|[ \t]*\n)\s*["']?value["']?)[:=])re",
      RE2::Latin1);
  blank_each(text, pair);
}

// Blanks each mapping of YAML's that has `enabled: false`, but for the mappings inside it, which
// have switches of their own.
void drop_disabled(std::string& yaml) {
  static const RE2 off(R"((?m)^( +)enabled?: *[Ff]alse\b)", RE2::Latin1);
  if (!has(yaml, off)) return;
  struct Mapping {
    size_t indent;
    bool is_off = false;
    std::vector<std::pair<size_t, size_t>> lines{};
  };
  std::vector<Mapping> open;
  const auto close_down_to = [&](size_t indent) {
    for (; !open.empty() && open.back().indent >= indent; open.pop_back()) {
      if (!open.back().is_off) continue;
      for (const auto& [begin, end] : open.back().lines) std::fill(&yaml[begin], &yaml[end], ' ');
    }
  };
  for (size_t at = 0, end = 0; at < yaml.size(); at = end + 1) {
    end = std::min(yaml.find('\n', at), yaml.size());
    const std::string_view line(&yaml[at], end - at);
    const size_t indent = line.find_first_not_of(' ');
    if (indent == std::string_view::npos || line[indent] == '#') continue;
    close_down_to(indent + 1);
    if (open.empty() || open.back().indent < indent) open.push_back({indent});
    open.back().lines.emplace_back(at, end);
    open.back().is_off |= has(line, off);
  }
  close_down_to(0);
}

}  // namespace

void simplify_settings(std::string& text, Language language) {
  static const RE2 json_comment(R"re((?m)^\s*(//\s*".*))re", RE2::Latin1);
  if (language == Language::shell) take_defaults(text);
  if (language == Language::yaml || language == Language::python) join_variables(text);
  if (language == Language::yaml) {
    blank_each(text, json_comment);
    drop_disabled(text);
  }
}

}  // namespace hipguide
