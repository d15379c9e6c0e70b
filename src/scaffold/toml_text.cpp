#include "scaffold/toml_text.hpp"

#include <re2/re2.h>

#include <format>

#include "support/toml_table.hpp"

namespace hipguide {
namespace {

// A line ends a statement unless it is inside a string or brackets.
void consume_text(re2::StringPiece& rest, Statement& statement) {
  static const RE2 next_token(
      R"re((?s)("""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|.))re",
      RE2::Latin1);
  int depth = 0;
  for (std::string token; RE2::Consume(&rest, next_token, &token);) {
    statement.text += token;
    if (token.starts_with('#')) statement.comments += token + '\n';
    if (token == "[" || token == "{") ++depth;
    if (token == "]" || token == "}") --depth;
    if (token == "\n" && depth == 0) return;
  }
}

}  // namespace

std::vector<Statement> split_statements(const std::string& text) {
  static const RE2 blanks_and_comments(R"(((?:[ \t]*(?:#[^\n]*)?\n)*))", RE2::Latin1);
  const std::string ended = text.empty() || text.ends_with('\n') ? text : text + '\n';
  std::vector<Statement> statements;
  std::string section;
  for (re2::StringPiece rest(ended); !rest.empty();) {
    Statement& statement = statements.emplace_back();
    RE2::Consume(&rest, blanks_and_comments, &statement.above);
    consume_text(rest, statement);
    if (!statement.text.empty()) statement.key = TomlTable::parse(statement.text, "").keys().at(0);
    statement.is_header = trim(statement.text).starts_with('[');
    if (statement.is_header) section = statement.key;
    statement.section = section;
  }
  return statements;
}

std::string text_of(const std::vector<Statement>& statements) {
  std::string text;
  for (const Statement& statement : statements) text += statement.above + statement.text;
  return text.erase(0, text.find_first_not_of('\n'));
}

std::string toml_string(const std::string& text) {
  std::string escaped;
  bool can_be_literal = true;
  for (const unsigned char letter : text) {
    const bool is_control = letter < ' ' || letter == '\x7f';
    can_be_literal &= !is_control && letter != '\'';
    if (letter == '\\' || letter == '"') escaped += '\\';
    escaped += is_control ? std::format("\\u{:04x}", unsigned{letter})
                          : std::string(1, static_cast<char>(letter));
  }
  return can_be_literal && escaped != text ? "'" + text + "'" : '"' + escaped + '"';
}

std::string toml_list(const std::string& key, const Strings& values) {
  constexpr size_t widest = 100;
  Strings quoted;
  for (const std::string& value : values) quoted.push_back(toml_string(value));
  const std::string line = key + " = [" + join(quoted, ", ") + "]";
  if (line.size() <= widest) return line + "\n";
  return key + " = [\n  " + join(quoted, ",\n  ") + ",\n]\n";
}

}  // namespace hipguide
