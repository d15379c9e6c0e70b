// TOML as it is written, for changes that keep its comments and layout.
#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace hipguide {

// A key with its value, or a table's header.
struct Statement {
  std::string above;     // The blank lines and comments before it.
  std::string text;      // Whole lines.
  std::string comments;  // Those within `text`, one to a line.
  std::string key;       // Up to the first dot. Empty for the comments that end a file.
  std::string section;   // The key of the last header, which may be this statement.
  bool is_header = false;

  const std::string& top_key() const { return section.empty() ? key : section; }
};

// `text` is valid TOML.
std::vector<Statement> split_statements(const std::string& text);
std::string text_of(const std::vector<Statement>& statements);

std::string toml_string(const std::string& text);

// The line `key = [...]`, or several if one would be too long.
std::string toml_list(const std::string& key, const Strings& values);

}  // namespace hipguide
