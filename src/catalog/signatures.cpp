#include "catalog/signatures.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace hipguide {
namespace {

void check_pattern(const TomlTable& table, int line, const std::string& text) {
  const RE2 pattern(text, RE2::Quiet);
  if (!pattern.ok()) table.fail(line, "bad signature: " + pattern.error());
  if (RE2::PartialMatch("", pattern)) table.fail(line, "bad signature: it matches an empty line");
  static const RE2 unportable(R"((?:^|[^\\])(?:\\\\)*(\(\?[^:]|\[:\w+:\]|\\[pPQAzC]|\\x\{))");
  if (std::string syntax; RE2::PartialMatch(text, unportable, &syntax)) {
    table.fail(line, "bad signature: the site's JavaScript would misread '" + syntax + "'");
  }
}

Rank rank_of(const TomlTable& table) {
  const std::string name = table.string("rank").value_or("cause");
  const auto* const found = std::ranges::find(rank_names, name);
  if (found == rank_names.end()) {
    table.fail("rank", "'rank' is one of " + join({rank_names.begin(), rank_names.end()}, ", "));
  }
  return static_cast<Rank>(found - rank_names.begin());
}

Signature parse_long_form(const TomlTable& table) {
  table.allow_only({"pattern", "rank", "with", "unless", "needs_rocm", "order"});
  return {.pattern = table.required_string("pattern"),
          .rank = rank_of(table),
          .with = table.strings("with").value_or(Strings{}),
          .unless = table.strings("unless").value_or(Strings{}),
          .needs_rocm = table.boolean("needs_rocm").value_or(false),
          .order = table.integer("order").value_or(0),
          .line = table.line_of("pattern")};
}

}  // namespace

std::vector<Signature> parse_signatures(const TomlTable& manifest) {
  const Strings patterns = manifest.strings("signatures").value_or(Strings{});
  const std::vector<int> lines = manifest.lines_of_elements("signatures");
  std::vector<Signature> signatures;
  signatures.reserve(patterns.size());
  for (size_t index = 0; index < patterns.size(); ++index) {
    signatures.push_back({.pattern = patterns[index], .line = lines[index]});
  }
  for (const TomlTable& table : manifest.tables("signature")) {
    signatures.push_back(parse_long_form(table));
    const Rank rank = signatures.back().rank;
    if ((rank == Rank::likely || rank == Rank::possible) && !manifest.has("tell_apart")) {
      table.fail("rank", "a message with several causes needs 'tell_apart', the command to try");
    }
  }
  return signatures;
}

void check_patterns(const TomlTable& manifest, const std::vector<Signature>& signatures) {
  for (const Signature& signature : signatures) {
    check_pattern(manifest, signature.line, signature.pattern);
    for (const std::string& other : signature.with) check_pattern(manifest, signature.line, other);
    for (const std::string& other : signature.unless)
      check_pattern(manifest, signature.line, other);
  }
}

}  // namespace hipguide
