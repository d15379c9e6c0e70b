// The Redactor's parts. Each kind of private text has a source file.
#pragma once

#include <re2/re2.h>

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace hipguide::redaction {

// Reads bytes, since a log need not be UTF-8.
struct Pattern : RE2 {
  explicit Pattern(const std::string& text) : RE2(text, RE2::Latin1) {}

  bool is(std::string_view text) const { return FullMatch(piece(text), *this); }
  bool is_in(std::string_view text) const { return PartialMatch(piece(text), *this); }
  static re2::StringPiece piece(std::string_view text) { return {text.data(), text.size()}; }
};

struct Found {
  std::string_view before;  // The last few words of the line.
  std::string text;
  std::string_view after;  // The next few.
};

// Visits what the pattern's groups capture: of each match, the first group that took part.
void for_each(std::string_view text, const Pattern& pattern,
              const std::function<void(const Found&)>& visit);
void rewrite(std::string& text, const Pattern& pattern,
             const std::function<std::string(const Found&)>& replacement);
void replace(std::string& text, const Pattern& pattern, const char* stand_in);

void hide_secrets(std::string& text);
void hide_urls(std::string& text);
void hide_paths(std::string& text);
void hide_addresses(std::string& text);

using Names = std::map<std::string, std::string>;
void add_host(Names& names, const std::string& host);
void add_user(Names& names, const std::string& user);
void find_names(Names& names, std::string_view text);
void hide_names(std::string& text, const Names& names);
bool is_public_host(std::string_view host);

}  // namespace hipguide::redaction
