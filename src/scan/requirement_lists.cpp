#include "scan/requirement_lists.hpp"

namespace hipguide {

void PipList::read(Piece line) {
  static const RE2 table(R"(^\[+([^\]]+)\]+\s*$)", RE2::Latin1);
  static const RE2 key(R"re(^\s*"?([\w.-]+)"?(?:\[.*\])?\s*(?:\+?=(?:[^=]|$)|\.append|\.extend))re",
                       RE2::Latin1);
  static const RE2 lists("(?i)require|dependenc|deps|extras|^(dev-)?packages$");
  static const RE2 others("exclude|dependency-metadata|extra-build|dynamic|python");
  static const RE2 quoted(R"re("([^"]*)"(\s*:)?|'([^']*)'(\s*:)?)re", RE2::Latin1);
  static const RE2 plain(R"(^\s*(?:-e\s+)?(\S.*))", RE2::Latin1);
  if (!is_python_ && RE2::PartialMatch(line, table, &table_)) {
    key_.clear();
    depth_ = 0;
    return;
  }
  Piece rest = line;
  Piece name;
  static const RE2 argument(R"([(,]\s*((?:install_requires|extras_require)\s*=))");
  if (Piece start; is_python_ && RE2::PartialMatch(line, argument, &start)) {
    rest.remove_prefix(start.data() - rest.data());
    depth_ = 0;
  }
  const bool sets = (depth_ == 0 || (is_python_ && !has(key_, lists))) &&
                    (is_python_ || !table_.empty()) && RE2::Consume(&rest, key, &name);
  if (sets) {
    key_.assign(name.data(), name.size());
    rest = {name.data() + name.size(), line.size() - (name.data() + name.size() - line.data())};
    depth_ = 0;
  } else if (is_python_ && depth_ == 0) {
    key_.clear();
  }
  const bool was_open = depth_ > 0;
  for (const char letter : rest) {
    if (letter == '[' || letter == '(' || letter == '{') ++depth_;
    if ((letter == ']' || letter == ')' || letter == '}') && depth_ > 0) --depth_;
  }
  const bool in_table = has(table_, lists);
  const bool wanted = (in_table || (has(key_, lists) && key_ != "packages")) &&
                      !has(table_, others) && !has(key_, others);
  static const RE2 pinned(R"(^\s*=\s*["'{])");
  if (!is_python_ && table_.empty()) {
    depth_ = 0;
    if (RE2::PartialMatch(line, plain, &name)) declared_.add_listed(name, line);
  } else if (table_.starts_with("submodule ")) {
    if (key_ == "url") declared_.add_requirement(rest, line);
  } else if (!wanted) {
    // In setup.py, a string with a version is a requirement whatever its list is called.
    static const RE2 versioned(R"re((?:^|[\[,(])\s*["']([\w.-]+[=<>~]=\d[\w.,<>=*+]*)["'])re");
    while (is_python_ && RE2::FindAndConsume(&rest, versioned, &name))
      declared_.add_listed(name, line);
  } else if (sets && in_table && has(rest, pinned)) {  // Poetry's and Pipfile's `name = "1.0"`.
    declared_.add_requirement(name, line);
  } else if (!is_python_ && !sets && !was_open) {  // setup.cfg's indented lines.
    if (RE2::PartialMatch(line, plain, &name)) declared_.add_listed(name, line);
  } else {
    Piece one, one_colon, other, other_colon;
    while (RE2::FindAndConsume(&rest, quoted, &one, &one_colon, &other, &other_colon)) {
      const Piece text = one.empty() ? other : one;
      if (!text.empty() && one_colon.empty() && other_colon.empty())
        declared_.add_listed(text, text);
    }
  }
}

void YamlList::read(Piece line) {
  static const RE2 item(R"(^\s*-\s+["']?(?:[\w-]+::)?([^"']+))", RE2::Latin1);
  static const RE2 top_key(R"(^(\w+):)");
  RE2::PartialMatch(line, top_key, &key_);
  Piece text;
  static const RE2 cog_key(R"(^\s+(\w+):\s*$)");
  if (std::string inner; RE2::PartialMatch(line, cog_key, &inner) &&
                         (inner == "python_packages" || key_ == "python_packages")) {
    key_ = inner;
  }
  if ((key_ == "dependencies" || key_ == "python_packages") &&
      RE2::PartialMatch(line, item, &text)) {
    declared_.add_requirement(text, line);
  }
}

}  // namespace hipguide
