#include "scan/matcher.hpp"

#include <re2/re2.h>

#include <array>
#include <set>
#include <utility>

#include "scan/declarations.hpp"
#include "scan/device_templates.hpp"
#include "scan/embedded.hpp"
#include "scan/header_clues.hpp"
#include "scan/locator.hpp"
#include "scan/names.hpp"
#include "scan/placeholders.hpp"
#include "scan/ported_code.hpp"
#include "scan/python_clues.hpp"
#include "scan/settings.hpp"
#include "scan/suppressions.hpp"

namespace hipguide {
namespace {

constexpr int64_t steps_for_any_text = 4'000'000;
constexpr int64_t steps_for_each_token = 200;
constexpr uint32_t longest_gap = 4096;
constexpr size_t most_symbols_kept = size_t{1} << 18;
constexpr int deepest_embedding = 2;  // A script writes Python, which holds CUDA.

// Whether this offset is in text that a script only prints: its line runs and writes nothing.
bool is_only_printed(std::string_view text, size_t offset) {
  constexpr size_t reach = 512;
  static const RE2 prints(
      R"re(\s*(echo|printf)\s(?:"(?:[^"`(\\]|[^"`$]\(|\\.)*"|'[^']*'|>&2|[^"'`(|;&>\\])*)re",
      RE2::Latin1);
  const size_t from = offset - std::min(offset, reach);
  const std::string_view near = text.substr(from, 2 * reach);
  const size_t begin = near.rfind('\n', offset - from) + 1;
  const size_t end = std::min(near.find('\n', begin), near.size());
  const bool is_whole =
      (begin > 0 || from == 0) && (end < near.size() || from + end == text.size());
  re2::StringPiece command;
  return is_whole && RE2::FullMatch({near.data() + begin, end - begin}, prints, &command) &&
         command.data() < text.data() + offset;
}

}  // namespace

struct Matcher::Hit {
  uint32_t offset;
  const Form* form;  // Or else:
  std::shared_ptr<const Clue> clue;
  uint32_t in_template = 0;
};

struct Matcher::Found {
  std::vector<Hit> hits;
  std::vector<std::pair<uint32_t, std::string>> comments;
  Strings facts;
  std::vector<uint32_t> used_names;
  bool complete = true;
};

class Matcher::Search {
 public:
  Search(const Matcher& matcher, const Source& source, const PythonBlocks* blocks)
      : matcher_(matcher),
        source_(source),
        blocks_(blocks),
        budget_(steps_for_any_text + steps_for_each_token * source.size()),
        names_(source, budget_) {}

  bool complete() const { return budget_ >= 0; }

  void run(const Form& form, std::vector<Hit>& hits) {
    if (std::ranges::count(form.rule->languages, source_.language) == 0) return;
    const auto possible = [&](const Pattern& pattern) { return is_possible(pattern); };
    if (std::ranges::none_of(form.patterns, possible)) return;
    for (const Context& context : form.contexts) {
      if (context.wanted && std::ranges::none_of(context.patterns, possible)) return;
      if (is_constant(context) && !holds(context, 0, {})) return;
    }
    for (const Pattern& pattern : form.patterns) {
      if (!is_possible(pattern)) continue;
      Attempt attempt{&pattern, &form};
      for (const uint32_t anchor : anchors_of(pattern)) {
        if (!may_start(pattern, anchor) || !match(attempt, 0, anchor - pattern.anchor)) continue;
        hits.push_back({source_.tokens[attempt.reported].offset, &form});
        attempt.captures = {};
      }
    }
  }

  bool is_ported(const Context& signs, uint32_t at) {
    if (!ported_) {
      ported_.emplace(source_, blocks_,
                      [this, &signs](Span span) { return occurs(signs, span, {}); });
    }
    return ported_->holds(at);
  }

 private:
  using Captures = std::array<Span, most_captures>;

  struct Attempt {
    const Pattern* pattern;
    const Form* form;  // Whose conditions must hold too, if any.
    Captures captures{};
    std::array<uint32_t, most_items> closers{};  // By the item that opens each.
    uint32_t reported = 0;
  };

  static bool is_constant(const Context& context) {
    return context.scope == Scope::file && !context.uses_match;
  }

  const std::vector<uint32_t>& anchors_of(const Pattern& pattern) const {
    return matcher_.positions_[pattern.items[pattern.anchor].term];
  }

  bool is_term(uint32_t at, Term term) const {
    const Span terms = matcher_.spellings_[source_.tokens[at].symbol].terms;
    const auto first = matcher_.terms_.begin();
    return std::find(first + terms.begin, first + terms.end, term) != first + terms.end;
  }

  bool is_possible(const Pattern& pattern) const {
    return std::ranges::all_of(pattern.required,
                               [&](Term term) { return matcher_.occurs_[term] != 0; });
  }

  // A test of the spelling alone, which is far quicker than a match.
  bool may_fit(const Item& item, uint32_t at) const {
    return item.term == none || item.optional ||
           (at < source_.size() && is_term(at, item.term) != item.negated);
  }

  bool may_start(const Pattern& pattern, uint32_t anchor) const {
    if (anchor < pattern.anchor) return false;
    for (uint32_t index = 0; index < pattern.fixed; ++index) {
      if (!may_fit(pattern.items[index], anchor - pattern.anchor + index)) return false;
    }
    return true;
  }

  bool fits(const Item& item, uint32_t at) {
    if (item.kind == Item::Kind::term) return is_term(at, item.term);
    if (source_.kind(at) == TokenKind::mark) return false;
    if (item.kind == Item::Kind::value) {
      const std::optional<int64_t> number = names_.value_of(Span{at, at + 1}).number;
      return number && std::ranges::count(item.values, *number) != 0;
    }
    if (item.term != none) return is_term(at, item.term);
    return item.type == none || is_term(names_.type_of(at), item.type);
  }

  bool match(Attempt& attempt, uint32_t index, uint32_t at) {
    const Pattern& pattern = *attempt.pattern;
    if (--budget_ < 0) return false;
    if (index == pattern.items.size()) return attempt.form == nullptr || accepts(attempt);
    if (at >= source_.size()) return false;
    if (index == pattern.reported) attempt.reported = at;
    const Item& item = pattern.items[index];
    if (item.kind == Item::Kind::gap) return match_gap(attempt, index, at);
    if (item.kind == Item::Kind::expression) return match_expression(attempt, index, at);
    if (item.closes) return at == attempt.closers[item.inside] && match(attempt, index + 1, at + 1);
    if (fits(item, at) != item.negated) {
      if (item.opens) attempt.closers[index] = source_.tokens[at].partner;
      if (match_rest(attempt, index, {at, at + 1})) return true;
    }
    return item.optional && match(attempt, index + 1, at);
  }

  // Goes on after an item that took `taken`, which must repeat any earlier capture of its name.
  bool match_rest(Attempt& attempt, uint32_t index, Span taken) {
    const int slot = attempt.pattern->items[index].capture;
    if (slot == none) return match(attempt, index + 1, taken.end);
    Span& capture = attempt.captures[slot];
    if (!capture.empty()) {
      const auto tokens = [&](Span span) {
        return std::span(source_.tokens).subspan(span.begin, span.end - span.begin);
      };
      return std::ranges::equal(tokens(capture), tokens(taken), {}, &Token::symbol,
                                &Token::symbol) &&
             match(attempt, index + 1, taken.end);
    }
    capture = taken;
    if (match(attempt, index + 1, taken.end)) return true;
    capture = {};
    return false;
  }

  bool match_gap(Attempt& attempt, uint32_t index, uint32_t at) {
    const std::vector<Item>& items = attempt.pattern->items;
    const int inside = items[index].inside;
    if (inside != none && items[index + 1].closes) {
      return at <= attempt.closers[inside] && match(attempt, index + 1, attempt.closers[inside]);
    }
    for (uint32_t end = at; end - at < longest_gap && --budget_ >= 0; ++end) {
      if (may_fit(items[index + 1], end) && match(attempt, index + 1, end)) return true;
      if (inside == none ? source_.ends_statement(end) : end >= attempt.closers[inside]) break;
    }
    return false;
  }

  bool match_expression(Attempt& attempt, uint32_t index, uint32_t at) {
    for (uint32_t end = at; end < source_.size() && end - at < longest_gap && budget_ >= 0;) {
      for (const char mark : {',', ';', ')', ']', '}'}) {
        if (source_.is(end, mark)) return false;
      }
      end = source_.after(end);
      if (match_rest(attempt, index, {at, end})) return true;
    }
    return false;
  }

  bool accepts(const Attempt& attempt) {
    const Form& form = *attempt.form;
    if (!form.condition.empty() && !is_true(form.condition, attempt.captures)) return false;
    const auto allows = [&](const Context& context) {
      return is_constant(context) || holds(context, attempt.reported, attempt.captures);
    };
    return std::ranges::all_of(form.contexts, allows) && complete();
  }

  bool is_true(const std::vector<ConditionWord>& condition, const Captures& captures) {
    Atoms atoms;
    for (const ConditionWord& word : condition) {
      if (word.capture == none) {
        atoms.push_back({word.text});
        continue;
      }
      // Parentheses keep an expression whole, but would turn sizeof's type into a cast.
      const bool enclose = atoms.size() < 2 || atoms[atoms.size() - 2].text != "sizeof";
      const Span capture = captures[word.capture];
      budget_ -= capture.end - capture.begin;
      if (enclose) atoms.push_back({"("});
      for (uint32_t at = capture.begin; at < capture.end; ++at)
        atoms.push_back({source_.text(at), at});
      // A capture that only another of the patterns makes leaves a product as it is.
      if (capture.empty()) atoms.push_back({"1"});
      if (enclose) atoms.push_back({")"});
    }
    return names_.value_of(atoms).number.value_or(0) != 0;
  }

  Span extent(Scope scope, uint32_t at) const {
    if (scope == Scope::statement) return source_.statement_at(at);
    if (scope == Scope::function) {
      if (const Span function = source_.function_at(at); !function.empty()) return function;
      if (source_.language == Language::cpp) return source_.statement_at(at);
    }
    return {0, source_.size()};
  }

  bool holds(const Context& context, uint32_t at, const Captures& captures) {
    if (context.seeks_port) return !is_ported(context, at);
    return occurs(context, extent(context.scope, at), captures) == context.wanted;
  }

  bool occurs(const Context& context, Span span, const Captures& captures) {
    for (const Pattern& pattern : context.patterns) {
      if (!is_possible(pattern)) continue;
      const std::vector<uint32_t>& anchors = anchors_of(pattern);
      auto anchor = std::ranges::lower_bound(anchors, span.begin);
      for (; anchor != anchors.end() && *anchor < span.end && --budget_ >= 0; ++anchor) {
        if (!may_start(pattern, *anchor)) continue;
        Attempt attempt{&pattern, nullptr, captures};
        if (match(attempt, 0, *anchor - pattern.anchor)) return true;
      }
    }
    return false;
  }

  const Matcher& matcher_;
  const Source& source_;
  const PythonBlocks* blocks_;
  std::optional<PortedCode> ported_;
  int64_t budget_;
  Names names_;
};

void Matcher::index(Source& source) {
  while (spellings_.size() < lexicon_.size()) {
    const auto first = static_cast<uint32_t>(terms_.size());
    rules_.terms_of(lexicon_[spellings_.size()], terms_);
    const auto others = std::partition(terms_.begin() + first, terms_.end(),
                                       [&](Term term) { return rules_.is_anchor(term); });
    spellings_.push_back({{first, static_cast<uint32_t>(terms_.size())},
                          {first, static_cast<uint32_t>(others - terms_.begin())}});
  }
  for (std::vector<uint32_t>& positions : positions_) positions.clear();
  occurs_.assign(rules_.term_count(), 0);
  for (uint32_t at = 0; at < source.size(); ++at) {
    Token& token = source.tokens[at];
    Spelling& spelling = spellings_[token.symbol];
    // What an earlier text left here is stale, unless this text has the symbol there as well.
    const uint32_t last = std::exchange(spelling.last_token, at);
    token.previous = last < at && source.tokens[last].symbol == token.symbol ? last : 0;
    if (token.previous == 0) {
      for (uint32_t term = spelling.terms.begin; term < spelling.terms.end; ++term) {
        occurs_[terms_[term]] = 1;
      }
    }
    for (uint32_t term = spelling.anchors.begin; term < spelling.anchors.end; ++term) {
      positions_[terms_[term]].push_back(at);
    }
  }
}

// Drops the names that no component has.
void Matcher::keep_clues(Clues clues, Found& found) {
  found.facts = std::move(clues.facts);
  for (Clue& clue : clues.places) {
    if (clue.mention) {
      Mention& mention = *clue.mention;
      std::optional<Dependency> dependency;
      if (mention.kind == Mention::Kind::module) {
        const auto [known, is_new] = modules_.try_emplace(mention.name);
        if (is_new) known->second = rules_.knowledge()->find(mention);
        dependency = known->second;
      } else {
        dependency = rules_.knowledge()->find(mention);
      }
      if (!dependency) continue;
      mention.dependency = *dependency;
      mention.path = mention.name;
      for (const std::string& module : dependency->package->imports) {
        if (mention.kind != Mention::Kind::module || !mention.name.starts_with(module + "."))
          continue;
        mention.name = module;
      }
    }
    const uint32_t offset = clue.offset;
    found.hits.push_back({offset, nullptr, std::make_shared<Clue>(std::move(clue))});
  }
}

Matcher::Found Matcher::find(std::string_view text, Language language, int depth) {
  Found found;
  std::vector<Embedded> embedded;
  Clues clues;
  const bool wants_clues = depth == 0 && rules_.knowledge() != nullptr;
  const std::vector<Comment> comments =
      tokenise(text, language, lexicon_, Suppressions::marker, [&](Source& source) {
        index(source);
        std::optional<PythonBlocks> blocks;
        if (language == Language::python) blocks.emplace(text, source);
        Search search(*this, source, blocks ? &*blocks : nullptr);
        if (blocks && wants_clues) {
          const Context* signs = rules_.signs_of_a_port();
          const PythonFile file{source, *blocks, [&](uint32_t at) {
                                  return signs != nullptr && search.is_ported(*signs, at);
                                }};
          for (const auto add :
               {add_imports, add_capability_clues, add_fp8_clues, add_triton_clues})
            add(file, clues);
        }
        const size_t first_hit = found.hits.size();
        for (const Form& form : rules_.forms()) search.run(form, found.hits);
        if (language == Language::cpp) {
          if (wants_clues) add_header_clues(source, clues);
          const DeviceTemplates templates(source);
          templates.add_used_names(found.used_names);
          for (Hit& hit : std::span(found.hits).subspan(first_hit)) {
            hit.in_template = templates.name_around(hit.offset);
          }
        }
        found.complete &= search.complete();
        if (depth < deepest_embedding) add_code_in_strings(text, source, embedded);
      });
  for (const Comment& comment : comments) found.comments.emplace_back(comment.offset, comment.text);
  if (wants_clues) add_declarations(text, language, clues);
  keep_clues(std::move(clues), found);
  if (language == Language::shell) {
    std::erase_if(found.hits, [&](const Hit& hit) { return is_only_printed(text, hit.offset); });
  }
  if (depth == 0) add_code_in_script(text, language, embedded);
  for (const auto& [code, its_language] : embedded) {
    Found inner = find(code.text, its_language, depth + 1);
    for (const Hit& hit : inner.hits) found.hits.push_back({code.origin(hit.offset), hit.form});
    for (auto& [offset, comment] : inner.comments) {
      found.comments.emplace_back(code.origin(offset), std::move(comment));
    }
    found.used_names.insert(found.used_names.end(), inner.used_names.begin(),
                            inner.used_names.end());
    found.complete &= inner.complete;
  }
  return found;
}

TextScan Matcher::scan(std::string_view bytes, Language language, bool is_template) {
  if (lexicon_.size() > most_symbols_kept) {
    lexicon_ = {};
    spellings_.clear();
    modules_.clear();
    terms_.clear();
  }
  const std::string decoded = decode_text(bytes);
  const std::string_view text = decoded;

  std::string filled(is_template || language != Language::cpp ? text : "");
  if (is_template) fill_placeholders(filled, language);
  simplify_settings(filled, language);
  Found found = find(filled.empty() ? text : filled, language, 0);
  TextScan result{.complete = found.complete,
                  .facts = std::move(found.facts),
                  .used_names = std::move(found.used_names)};
  if (found.hits.empty()) return result;

  Suppressions suppressions;
  std::ranges::sort(found.comments);
  Locator comment_lines(text);
  for (const auto& [offset, comment] : found.comments) {
    suppressions.add(comment, comment_lines.locate(offset).line);
  }
  std::ranges::stable_sort(found.hits, {},
                           [](const Hit& hit) { return std::pair(hit.offset, hit.form); });
  Locator locator(text);
  std::set<const Case*> on_this_line;
  for (const Hit& hit : found.hits) {
    const auto [line, column, excerpt] = locator.locate(hit.offset);
    if (!result.matches.empty() && result.matches.back().line != line) on_this_line.clear();
    Match match{
        .offset = hit.offset, .line = line, .column = column, .in_template = hit.in_template};
    if (hit.form != nullptr) {
      match.entry = hit.form->entry;
      match.message = hit.form->rule->message;
    } else if (hit.clue->mention) {
      match.mention = hit.clue->mention;
    } else {
      const auto entry = std::ranges::find(rules_.cases(), hit.clue->id, &Case::id);
      if (entry == rules_.cases().end()) continue;
      match.entry = &*entry;
      match.message = hit.clue->message;
      match.needs = hit.clue->needs;
    }
    // A clue that may yet be dropped must not hide a finding.
    if (match.entry != nullptr && (match.needs.empty() ? !on_this_line.insert(match.entry).second
                                                       : on_this_line.contains(match.entry))) {
      continue;
    }
    if (result.matches.size() == most_matches) {
      result.complete = false;
      break;
    }
    match.excerpt = excerpt;
    match.suppressed = suppressions.covers(
        match.mention ? component_prefix + match.mention->dependency.component->id
                      : match.entry->id,
        line);
    result.matches.push_back(std::move(match));
  }
  return result;
}

}  // namespace hipguide
