#include "runner/quotes.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace hipguide {

bool Quote::is_in(const std::string& output) const {
  static const RE2 blanks(R"((?:\\\s)+)");
  std::string pattern = RE2::QuoteMeta(value);
  RE2::GlobalReplace(&pattern, blanks, R"(\\s+)");
  const auto has = [&](const char* edge) { return RE2::PartialMatch(value, edge); };
  const char* before = has(R"(^\d)")   ? R"((?:^|[^\w.-]|\D\.|\w-))"
                       : has(R"(^\w)") ? R"((?:^|\W))"
                                       : "";
  const char* after = has(R"(\d$)") ? R"((?:[^\w.]|\.\D))" : has(R"(\w$)") ? R"(\W)" : "";
  return RE2::PartialMatch(output + "\n", RE2(before + pattern + after, RE2::Quiet));
}

Quotes::Quotes(const fs::path& root) {
  for (const char* folder : {"docs", "snippets"}) {
    std::error_code missing;
    for (const auto& file : fs::recursive_directory_iterator(root / folder, missing)) {
      if (file.path().extension() != ".md" || !file.is_regular_file()) continue;
      read_page(read_text(file), file.path().parent_path().lexically_relative(root / "snippets"));
    }
  }
}

void Quotes::read_page(const std::string& text, const std::string& own_case) {
  static const RE2 use(R"(\{seen\}(?:``(.+?)``|`([^`]+)`)|\{(?:transcript|run-[a-z-]+)\} +(\S+))");
  static const RE2 suffix(R"((?s)(.*\S)\s+<([^<>\s]+)>\s*)");
  static const RE2 place(R"((?:([a-z\d-]+/[a-z\d-]+):?)?([a-z\d-]*)(?:@([\w.]+))?)");
  re2::StringPiece rest(text);
  for (std::string wide, narrow, where; RE2::FindAndConsume(&rest, use, &wide, &narrow, &where);) {
    const std::string written = wide + narrow;
    Quote quote{.value = written};
    RE2::FullMatch(written, suffix, &quote.value, &where);
    std::string id;
    if (!RE2::FullMatch(where, place, &id, &quote.step, &quote.version)) quote.value = written;
    quote.value = trim(quote.value);
    by_case_.emplace(id.empty() ? own_case : id, quote);
  }
}

std::vector<Quote> Quotes::of(const Case& entry) const {
  std::vector<Quote> quotes;
  for (auto [at, end] = by_case_.equal_range(entry.id); at != end; ++at) {
    Quote& quote = quotes.emplace_back(at->second);
    // In `#include <cmath>` the brackets name no step.
    if (!quote.step.empty() && std::ranges::count(entry.steps, quote.step, &Step::name) == 0) {
      quote.value += " <" + quote.step + ">";
      quote.step.clear();
    }
  }
  return quotes;
}

}  // namespace hipguide
