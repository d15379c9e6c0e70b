#include "cli/show/prose.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace hipguide {
namespace {

const RE2 fence_opening(R"(\s*(`{3,}|:{3,})(?:\{([\w-]+)\})?\s*(.*))");
const RE2 list_item(R"((\s*(?:[-*+]|\d+\.) )(.*))");

size_t columns_of(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

// Code is kept on one line where it fits, so that it can be copied.
Strings words_of(const std::string& text, size_t room) {
  static const RE2 word(R"(\s*((?:`[^`]*`|\S)+))");
  Strings words;
  re2::StringPiece rest(text);
  for (std::string found; RE2::Consume(&rest, word, &found);) {
    const Strings parts =
        columns_of(found) > room ? split_lines(replace_all(found, " ", "\n")) : Strings{found};
    words.insert(words.end(), parts.begin(), parts.end());
  }
  return words;
}

bool starts_block(const std::string& line) {
  return trim(line).empty() || line.starts_with('|') || RE2::FullMatch(line, fence_opening) ||
         RE2::FullMatch(line, list_item);
}

Strings cells_of(const std::string& row) {
  static const RE2 cell(R"(\|((?:\\.|[^|\\])+))");
  Strings cells;
  const std::string trimmed = trim(row);
  re2::StringPiece rest(trimmed);
  for (std::string text; RE2::Consume(&rest, cell, &text);) {
    cells.push_back(replace_all(trim(text), "\\|", "|"));
  }
  return cells;
}

}  // namespace

std::string indented(const std::string& text) {
  std::string result;
  for (const std::string& line : split_lines(text)) {
    result += line.empty() ? "\n" : "    " + line + "\n";
  }
  return result;
}

std::string Prose::wrapped(const std::string& text, const std::string& lead) const {
  const size_t margin = columns_of(lead);
  const size_t room = width_ - std::min(margin, width_ / 2);
  std::string result = lead;
  size_t used = 0;
  for (const std::string& word : words_of(plain_text(text), room)) {
    if (used > 0 && used + 1 + columns_of(word) > room) {
      result += "\n" + std::string(margin, ' ');
      used = 0;
    }
    result += used > 0 ? " " + word : word;
    used += columns_of(word) + (used > 0 ? 1 : 0);
  }
  return result + "\n";
}

std::map<std::string, std::string> Prose::sections(const std::string& markdown) const {
  static const RE2 comment("(?ms)^<!--.*?-->");
  std::string text = plain_text(markdown);
  RE2::GlobalReplace(&text, comment, "");
  std::map<std::string, Strings> lines;
  std::string heading;
  bool in_fence = false;
  for (const std::string& line : split_lines(text)) {
    in_fence ^= line.starts_with("```");
    if (!in_fence && line.starts_with("## ")) {
      heading = trim(line.substr(3));
    } else {
      lines[heading].push_back(line);
    }
  }
  std::map<std::string, std::string> rendered;
  for (const auto& [name, content] : lines) rendered[name] = blocks(content);
  return rendered;
}

std::string Prose::blocks(const Strings& lines) const {
  std::string text;
  bool after_item = false;
  for (auto line = lines.begin(); line != lines.end();) {
    const auto take_until = [&](auto is_end) {
      const auto first = line;
      line = std::find_if(first + 1, lines.end(), is_end);
      return Strings(first, line);
    };
    std::string block;
    std::string marker;
    if (std::string fence, name, argument;
        RE2::FullMatch(*line, fence_opening, &fence, &name, &argument)) {
      const Strings fenced = take_until([&](const std::string& x) { return trim(x) == fence; });
      if (line != lines.end()) ++line;
      block = directive(name, argument, {fenced.begin() + 1, fenced.end()});
    } else if (line->starts_with('|')) {
      block = table(take_until([](const std::string& x) { return !x.starts_with('|'); }));
    } else if (trim(*line).empty()) {
      ++line;
      continue;
    } else {
      RE2::FullMatch(*line, list_item, &marker);
      Strings parts = take_until(starts_block);
      parts.front().erase(0, marker.size());
      for (std::string& part : parts) part = trim(part);
      block = wrapped(inline_text(join(parts, " ")), marker);
    }
    const bool continues_list = after_item && !marker.empty();
    text += text.empty() || continues_list ? block : "\n" + block;
    after_item = !marker.empty();
  }
  return text;
}

// What only the site can draw gives way to a pointer.
std::string Prose::directive(const std::string& name, const std::string& argument,
                             Strings body) const {
  static const RE2 option(R"(:[\w-]+:( .*)?)");
  body.erase(body.begin(), std::ranges::find_if(body, [](const std::string& line) {
               return !RE2::FullMatch(line, option);
             }));
  const std::string content = trim(join(body, "\n"));
  const auto aside = [&](const std::string& text) { return wrapped("[" + text + "]"); };
  if (name.empty()) return indented(content);
  if (name == "not-run") {
    return indented(content) + wrapped("(not run: " + inline_text(argument) + ")", "    ");
  }
  if (name.starts_with("run-")) {
    return aside("The site has a picture here" +
                 (content.empty() ? "." : ": " + inline_text(content)));
  }
  if (name == "checked-file") {
    const SourceFile* file = entry_.file(argument);
    return aside("See " + (file == nullptr ? argument : file->path) + ".");
  }
  if (name == "transcript" || name == "step-diff") {
    const bool names_case = contains(argument, "/");
    const std::string id = names_case ? argument.substr(0, argument.find(':')) : entry_.id;
    return aside("`hipguide run " + id + "` shows this.");
  }
  if (name == "command-output") return indented("$ " + argument);
  body.insert(body.begin(), {argument, ""});
  return blocks(body);
}

// Columns where they fit, and otherwise a paragraph for each row.
std::string Prose::table(const Strings& lines) const {
  static const RE2 rule(R"([|:\s-]+)");
  std::vector<Strings> rows;
  std::vector<size_t> widths;
  for (const std::string& line : lines) {
    if (RE2::FullMatch(line, rule)) continue;
    Strings& cells = rows.emplace_back(cells_of(line));
    widths.resize(std::max(widths.size(), cells.size()));
    for (size_t column = 0; column < cells.size(); ++column) {
      cells[column] = inline_text(cells[column]);
      widths[column] = std::max(widths[column], columns_of(cells[column]) + 2);
    }
  }
  size_t total = 0;
  for (const size_t width : widths) total += width;
  std::string text;
  for (Strings& cells : rows) cells.resize(widths.size());
  for (const Strings& cells : rows) {
    if (total > width_ && &cells == rows.data()) continue;
    std::string aligned;
    for (size_t column = 0; column < cells.size(); ++column) {
      const std::string& cell = cells[column];
      aligned += cell + std::string(widths[column] - columns_of(cell), ' ');
      if (total <= width_ || cell.empty()) continue;
      const std::string& label = rows[0][column];
      text += wrapped(label.empty() ? cell : join({label, cell}, ": "), column == 0 ? "- " : "  ");
    }
    if (total <= width_) text += "  " + aligned.substr(0, aligned.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string Prose::inline_text(const std::string& markdown) const {
  static const RE2 code(R"((?:\{([\w:-]+)\})?(?:``\s?(.+?)\s?``|`([^`]+)`))");
  static const RE2 link(R"(\[((?:`[^`]*`|[^\]`])+)\]\(((?:[^()\s]|\([^()\s]*\))+)\))");
  static const RE2 emphasis(R"(\*\*(\S.*?)\*\*|\*([^\s*](?:[^*`]*[^\s*`])?)\*)");
  static const RE2 line_break("<br ?/?>|<!--.*?-->");
  static const RE2 literal(R"(\\([[:punct:]])|(\w+|(?s:.)))");
  static const RE2 climb(R"(^(\.\./|/)+)");
  std::string text;
  re2::StringPiece rest(markdown);
  while (!rest.empty()) {
    std::string name;
    std::string first;
    std::string second;
    if (RE2::Consume(&rest, code, &name, &first, &second)) {
      text += role(name, first + second);
    } else if (RE2::Consume(&rest, link, &first, &second)) {
      RE2::Replace(&second, climb, "");
      text += inline_text(first) + (second.starts_with('#') ? "" : " (" + second + ")");
    } else if (RE2::Consume(&rest, emphasis, &first, &second)) {
      text += inline_text(first + second);
    } else if (RE2::Consume(&rest, line_break)) {
      text += ' ';
    } else if (RE2::Consume(&rest, literal, &first, &second)) {
      text += first + second;
    } else {
      rest.remove_prefix(1);  // A byte that is not UTF-8.
    }
  }
  return text;
}

std::string Prose::role(const std::string& name, const std::string& content) const {
  static const RE2 with_target(R"((.*\S)\s+<([^<>\s]+)>)");
  std::string words;
  std::string target;
  const bool has_target = RE2::FullMatch(content, with_target, &words, &target);
  if (name == "case") {
    if (has_target) return words + " (" + target + ")";
    const auto linked = std::ranges::find(cases_, content, &Case::id);
    return linked == cases_.end() ? content : '"' + linked->title + "\" (" + content + ")";
  }
  if (name == "seen") {
    // In `#include <cuda/atomic>`, the brackets name no run.
    static const RE2 explicit_place(R"([\w/.-]*[:@][\w/.:@-]*)");
    const bool names_run = RE2::FullMatch(target, explicit_place) ||
                           std::ranges::count(entry_.steps, target, &Step::name) != 0 ||
                           std::ranges::count(cases_, target, &Case::id) != 0;
    return "`" + (names_run ? words : content) + "`";
  }
  return !name.empty() && has_target ? words : "`" + content + "`";
}

}  // namespace hipguide
