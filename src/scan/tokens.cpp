#include "scan/tokens.hpp"

#include <array>

#include "scan/guards.hpp"

namespace hipguide {
namespace {

constexpr uint32_t longest_statement = 512;
constexpr size_t tokens_in_a_piece = size_t{1} << 20;
constexpr size_t deepest_saved_nesting = 64;

using LetterSet = std::array<bool, 256>;

constexpr LetterSet letters(std::string_view members, bool inverted = false) {
  LetterSet set{};
  set.fill(inverted);
  for (const char letter : members) set[static_cast<uint8_t>(letter)] = !inverted;
  return set;
}

constexpr LetterSet name_letters = [] {
  LetterSet set = letters("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  std::fill(set.begin() + 0x80, set.end(), true);
  return set;
}();
constexpr LetterSet blanks = letters(" \t\r\f\v");
constexpr LetterSet operator_tails = letters("=<>&|+-:#");
constexpr LetterSet script_word_letters = letters(" \t\r\n\"'`\\=:<>,[]{}()$|&;!~", true);
constexpr LetterSet script_option_letters = letters(" \t\r\n\"'`\\<>,]()|&;", true);

bool in(const LetterSet& set, char letter) { return set[static_cast<uint8_t>(letter)]; }
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

Span span_at(const std::vector<Span>& spans, uint32_t at) {
  const auto found = std::ranges::upper_bound(spans, at, {}, &Span::end);
  return found != spans.end() && found->holds(at) ? *found : Span{};
}

// Adds a span that replaces those inside it.
void add_outermost(std::vector<Span>& spans, Span span) {
  while (!spans.empty() && spans.back().end > span.begin) {
    span.begin = std::min(span.begin, spans.back().begin);
    spans.pop_back();
  }
  spans.push_back(span);
}

class Lexer {
 public:
  Lexer(std::string_view text, Language language, Lexicon& lexicon, std::string_view marker)
      : text_(text), marker_(marker), lexicon_(lexicon), source_{language, &lexicon} {}

  std::vector<Comment> run(const std::function<void(Source&)>& take) {
    source_.tokens.reserve(std::min(text_.size() / 3, tokens_in_a_piece) + 2);
    do {
      start_piece();
      while (at_ < text_.size() && !piece_is_full()) {
        if (in(blanks, text_[at_])) {
          ++at_;
        } else if (source_.language == Language::cpp) {
          step_cpp();
        } else if (source_.language == Language::python) {
          step_python();
        } else {
          step_script();
        }
      }
      if (directive_ != 0) end_directive();
      end_definition();
      source_.tokens.push_back({static_cast<uint32_t>(text_.size()), Lexicon::mark(';')});
      take(source_);
    } while (at_ < text_.size());
    return std::move(comments_);
  }

 private:
  struct Conditional {
    bool outer_live;
    bool settled = false;   // An earlier branch is certainly compiled.
    bool doubtful = false;  // An earlier branch may be.
    uint32_t alternative = 0;
    std::vector<uint32_t> open;
  };

  void start_piece() {
    source_.tokens.assign(1, {static_cast<uint32_t>(at_), Lexicon::mark(';')});
    source_.functions.clear();
    source_.alternatives.clear();
    open_.clear();
    for (Conditional& conditional : conditionals_) {
      conditional.open.clear();
      conditional.alternative = 0;
    }
  }

  bool piece_is_full() const {
    const size_t count = source_.tokens.size();
    return count >= tokens_in_a_piece &&
           (count >= 2 * tokens_in_a_piece ||
            (open_.empty() && directive_ == 0 && source_.ends_statement(source_.size() - 1)));
  }

  char peek(size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  size_t find(std::string_view what, size_t from) const {
    return std::min(text_.find(what, from), text_.size());
  }
  size_t end_of(const LetterSet& set, size_t from) const {
    while (from < text_.size() && in(set, text_[from])) ++from;
    return from;
  }
  bool emitting() const { return live_ || directive_ != 0; }

  void emit(uint32_t symbol, size_t end) {
    if (emitting()) source_.tokens.push_back({static_cast<uint32_t>(at_), symbol});
    at_ = std::min(end, text_.size());
    line_start_ = false;
  }
  void emit(TokenKind kind, size_t end) {
    emit(lexicon_.intern(text_.substr(at_, end - at_), kind), end);
  }
  void end_statement() {
    if (source_.is(source_.size() - 1, ';')) return;
    source_.tokens.push_back({static_cast<uint32_t>(at_), Lexicon::mark(';')});
  }

  void skip_comment(size_t end) {
    const std::string_view comment = text_.substr(at_, end - at_);
    if (const size_t found = comment.find(marker_); found != std::string_view::npos) {
      comments_.push_back({static_cast<uint32_t>(at_ + found), comment.substr(found)});
    }
    at_ += comment.size();
  }

  // Where this line ends, or the last of those that backslashes join to it.
  size_t end_of_joined_line() const {
    size_t end = find("\n", at_);
    while (end < text_.size() && end > 0 && text_[end - 1] == '\\') end = find("\n", end + 1);
    return end;
  }

  void read_number() {
    size_t end = end_of(name_letters, at_ + 1);
    for (; end < text_.size(); end = end_of(name_letters, end + 1)) {
      const char next = text_[end];
      const bool exponent =
          (next == '-' || next == '+') && (text_[end - 1] | ' ') == 'e' && (peek(1) | ' ') != 'x';
      const bool separator = next == '\'' && source_.language == Language::cpp &&
                             end_of(name_letters, end + 1) > end + 1;
      if (next != '.' && !exponent && !separator) break;
    }
    emit(TokenKind::number, end);
  }

  // A string that is never closed ends with its line.
  void read_string(std::string_view quote, bool keep) {
    const size_t begin = at_ + quote.size();
    size_t end = begin;
    while (end < text_.size() &&
           (text_[end] != quote[0] || !text_.substr(end).starts_with(quote)) &&
           (text_[end] != '\n' || quote.size() > 1)) {
      end += text_[end] == '\\' ? 2 : 1;
    }
    end = std::min(end, text_.size());
    const size_t next = text_.substr(end).starts_with(quote) ? end + quote.size() : end;
    if (keep) {
      emit(lexicon_.intern(text_.substr(begin, end - begin), TokenKind::string), next);
    } else {
      at_ = next;
    }
  }

  void read_mark() {
    const char letter = text_[at_];
    if (letter == '(' || letter == '[' || letter == '{') {
      if (emitting()) open_.push_back(source_.size());
    } else if (letter == ')' || letter == ']' || letter == '}') {
      if (emitting()) close_bracket(letter);
    } else if (in(operator_tails, peek(1))) {
      for (const std::string_view mark :
           {"::", "->", "==", "!=",  "++",  "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=",
            "^=", "&&", "||", "<<<", ">>>", "<<=", ">>=", "<<", ">>", "<=", ">=", "##", "~="}) {
        if (mark[0] != letter || !text_.substr(at_).starts_with(mark)) continue;
        emit(TokenKind::mark, at_ + mark.size());
        return;
      }
    }
    emit(Lexicon::mark(letter), at_ + 1);
  }

  void close_bracket(char closer) {
    const char opener = closer == ')' ? '(' : closer == ']' ? '[' : '{';
    // A brace recovers from parentheses that a macro or a branch left open.
    while (closer == '}' && !open_.empty() && open_.back() > directive_ &&
           !source_.is(open_.back(), '{')) {
      open_.pop_back();
    }
    if (open_.empty() || open_.back() < directive_ || !source_.is(open_.back(), opener)) return;
    const uint32_t first = open_.back();
    open_.pop_back();
    source_.tokens[first].partner = source_.size();
    if (closer == '}' && source_.language == Language::cpp && follows_parameters(first)) {
      add_outermost(source_.functions, {source_.statement_start(first - 1), source_.size() + 1});
    }
  }

  bool follows_parameters(uint32_t brace) const {
    if (source_.is(brace - 1, ')')) return true;
    constexpr uint32_t longest_trailer = 12;
    for (uint32_t at = brace - 1; brace - at < longest_trailer && !source_.ends_statement(at);
         --at) {
      if (!source_.is(at - 1, ')')) continue;
      const std::string_view word = source_.text(at);
      return word == "const" || word == "noexcept" || word == "override" || word == "->";
    }
    return false;
  }

  void step_cpp() {
    const char letter = text_[at_];
    if (is_digit(letter) || (letter == '.' && is_digit(peek(1)))) {
      read_number();
    } else if (in(name_letters, letter)) {
      const size_t end = end_of(name_letters, at_);
      if (end < text_.size() && text_[end] == '"' && read_raw_string(end)) return;
      emit(TokenKind::word, end);
    } else if (letter == '\n') {
      if (directive_ != 0) end_directive();
      ++at_;
      line_start_ = true;
    } else if (letter == '/' && peek(1) == '/') {
      skip_comment(end_of_joined_line());
    } else if (letter == '/' && peek(1) == '*') {
      skip_comment(find("*/", at_ + 2) + 2);
    } else if (letter == '\\' && peek(1) == '\n') {
      at_ += 2;
    } else if (letter == '"' || letter == '\'') {
      read_string(text_.substr(at_, 1), true);
    } else if (letter == '#' && line_start_) {
      start_directive();
    } else if (letter == '<' && directive_ != 0 && source_.text(source_.size() - 1) == "include") {
      const size_t end = std::min(text_.find_first_of(">\n", at_), text_.size());
      emit(lexicon_.intern(text_.substr(at_ + 1, end - at_ - 1), TokenKind::string), end);
      if (peek(0) == '>') ++at_;
    } else {
      read_mark();
    }
  }

  bool read_raw_string(size_t quote) {
    const std::string_view prefix = text_.substr(at_, quote - at_);
    if (prefix != "R" && prefix != "LR" && prefix != "uR" && prefix != "UR" && prefix != "u8R") {
      return false;
    }
    constexpr size_t longest_delimiter = 16;
    const size_t length = text_.substr(quote + 1, longest_delimiter + 1).find('(');
    if (length == std::string_view::npos) return false;
    const std::string closing = ")" + std::string(text_.substr(quote + 1, length)) + "\"";
    const size_t begin = quote + length + 2;
    const size_t end = find(closing, begin);
    emit(lexicon_.intern(text_.substr(begin, end - begin), TokenKind::string),
         end + closing.size());
    return true;
  }

  void start_directive() {
    const size_t begin = end_of(blanks, at_ + 1);
    const std::string_view name = text_.substr(begin, end_of(name_letters, begin) - begin);
    if (name == "error" || name == "warning") {
      skip_comment(end_of_joined_line());
      return;
    }
    directive_ = source_.size();
    emit(Lexicon::mark('#'), at_ + 1);
  }

  void end_directive() {
    const uint32_t start = directive_;
    while (!open_.empty() && open_.back() > start) open_.pop_back();
    const std::string_view name = source_.text(start + 1);
    bool keep = live_ && name != "pragma";
    if (name.starts_with("if")) {
      conditionals_.push_back({.outer_live = live_});
      if (open_.size() <= deepest_saved_nesting) conditionals_.back().open = open_;
      enter_branch();
    } else if (name.starts_with("el") && !conditionals_.empty()) {
      Conditional& conditional = conditionals_.back();
      keep = conditional.outer_live && !conditional.settled;
      // Each branch may open or close the same brackets.
      if (keep && conditional.doubtful) {
        open_ = conditional.open;
        if (conditional.alternative == 0) conditional.alternative = start;
      }
      enter_branch();
    } else if (name == "endif" && !conditionals_.empty()) {
      const Conditional& conditional = conditionals_.back();
      if (conditional.alternative != 0) {
        add_outermost(source_.alternatives, {conditional.alternative, start});
      }
      keep = live_ = conditional.outer_live;
      conditionals_.pop_back();
    }
    directive_ = 0;
    if (!keep) {
      source_.tokens.resize(start);
      while (!source_.functions.empty() && source_.functions.back().end > start) {
        source_.functions.pop_back();
      }
      return;
    }
    if (name == "define") add_outermost(source_.functions, {start, source_.size()});
    end_statement();
  }

  void enter_branch() {
    Conditional& conditional = conditionals_.back();
    const std::optional<bool> taken = branch_under_hip(source_, {directive_ + 1, source_.size()});
    live_ = conditional.outer_live && !conditional.settled && taken.value_or(true);
    conditional.settled |= taken.value_or(false);
    conditional.doubtful |= !taken.has_value();
  }

  void step_python() {
    const char letter = text_[at_];
    if (letter == '\n') {
      if (open_.empty()) end_statement();
      line_start_ = open_.empty();
      line_offset_ = ++at_;
      return;
    }
    if (letter == '#') {
      skip_comment(find("\n", at_));
      return;
    }
    if (line_start_) start_python_line();
    if (is_digit(letter)) {
      read_number();
    } else if (in(name_letters, letter)) {
      const size_t end = end_of(name_letters, at_);
      const bool prefix =
          end - at_ <= 2 && (peek(end - at_) == '"' || peek(end - at_) == '\'') &&
          text_.substr(at_, end - at_).find_first_not_of("rbfuRBFU") == std::string_view::npos;
      if (prefix) {
        at_ = end;
      } else {
        emit(TokenKind::word, end);
      }
    } else if (letter == '"' || letter == '\'') {
      const bool triple = peek(1) == letter && peek(2) == letter;
      const bool docstring = triple && source_.is(source_.size() - 1, ';');
      read_string(text_.substr(at_, triple ? 3 : 1), !docstring);
    } else if (letter == '\\' && peek(1) == '\n') {
      at_ += 2;
    } else {
      read_mark();
    }
  }

  void start_python_line() {
    line_start_ = false;
    const size_t indent = at_ - line_offset_;
    if (indent <= definition_indent_) end_definition();
    const std::string_view rest = text_.substr(at_);
    if (definition_ == 0 && (rest.starts_with("def ") || rest.starts_with("async def "))) {
      definition_ = source_.size();
      definition_indent_ = indent;
    }
  }

  void end_definition() {
    if (definition_ != 0) source_.functions.push_back({definition_, source_.size()});
    definition_ = 0;
  }

  void step_script() {
    const char letter = text_[at_];
    const bool cmake = source_.language == Language::cmake;
    if (letter == '\n') {
      if (!cmake) open_.clear();
      if (open_.empty()) end_statement();
      ++at_;
    } else if (constexpr std::string_view slurm = "#SBATCH"; letter == '#' &&
                                                             (at_ == 0 || text_[at_ - 1] == '\n') &&
                                                             text_.substr(at_).starts_with(slurm)) {
      emit(TokenKind::bare, at_ + slurm.size());
    } else if (letter == '#' && (at_ == 0 || text_[at_ - 1] <= ' ' || text_[at_ - 1] == ')')) {
      skip_comment(cmake && peek(1) == '[' && peek(2) == '[' ? find("]]", at_) : find("\n", at_));
      // A comment line inside a continued Dockerfile instruction does not end it.
      if (source_.language == Language::docker && continued_ && at_ < text_.size()) ++at_;
    } else if (letter == '\\') {
      continued_ = peek(1) == '\n';
      at_ = std::min(at_ + 2, text_.size());
    } else if (letter == '"' || letter == '\'') {
      ++at_;
    } else if (in(script_word_letters, letter)) {
      continued_ = false;
      emit(TokenKind::bare,
           end_of(letter == '-' ? script_option_letters : script_word_letters, at_));
    } else {
      read_mark();
    }
    if (!cmake && opens_commands()) end_statement();
  }

  // A group's brace, `then` and their like are followed by a command, as the end of a line is.
  bool opens_commands() const {
    if (!in(blanks, peek(0)) || source_.size() < 2) return false;
    const std::string_view word = source_.text(source_.size() - 1);
    const std::string_view before = source_.text(source_.size() - 2);
    if (word == "then" || word == "do" || word == "else") return before == ";";
    return word == "{" && source_.language != Language::yaml &&
           (before == ";" || before == ")" || before == "&&" || before == "||" || before == "RUN");
  }

  std::string_view text_;
  std::string_view marker_;
  Lexicon& lexicon_;
  Source source_;
  std::vector<Comment> comments_;
  size_t at_ = 0;
  std::vector<uint32_t> open_;
  bool line_start_ = true;

  std::vector<Conditional> conditionals_;
  uint32_t directive_ = 0;
  bool live_ = true;

  size_t line_offset_ = 0;
  uint32_t definition_ = 0;
  size_t definition_indent_ = 0;

  bool continued_ = false;
};

}  // namespace

Lexicon::Lexicon() : slots_(size_t{1} << 12) {
  for (int letter = 0; letter < 256; ++letter) {
    symbols_.push_back({std::string(1, static_cast<char>(letter)), TokenKind::mark, 0});
  }
}

uint32_t Lexicon::intern(std::string_view text, TokenKind kind) {
  uint32_t hash = 2166136261U + static_cast<uint32_t>(kind);  // FNV-1a.
  for (const char letter : text) hash = (hash ^ static_cast<uint8_t>(letter)) * 16777619U;
  const size_t mask = slots_.size() - 1;
  size_t slot = hash & mask;
  for (; slots_[slot] != 0; slot = (slot + 1) & mask) {
    const Symbol& known = symbols_[slots_[slot]];
    if (known.hash == hash && known.kind == kind && known.text == text) return slots_[slot];
  }
  const auto symbol = static_cast<uint32_t>(symbols_.size());
  slots_[slot] = symbol;
  symbols_.push_back({std::string(text), kind, hash});
  if (2 * symbols_.size() > slots_.size()) grow();
  return symbol;
}

void Lexicon::grow() {
  std::vector<uint32_t> slots(4 * slots_.size());
  const size_t mask = slots.size() - 1;
  for (const uint32_t symbol : slots_) {
    if (symbol == 0) continue;
    size_t slot = symbols_[symbol].hash & mask;
    while (slots[slot] != 0) slot = (slot + 1) & mask;
    slots[slot] = symbol;
  }
  slots_ = std::move(slots);
}

uint32_t Source::statement_start(uint32_t at) const {
  uint32_t begin = at;
  while (begin > 0 && at - begin < longest_statement && !ends_statement(begin - 1)) --begin;
  return begin;
}

Span Source::statement_at(uint32_t at) const {
  uint32_t end = at;
  while (end - at < longest_statement && !ends_statement(end)) ++end;
  return {statement_start(at), end};
}

Span Source::function_at(uint32_t at) const { return span_at(functions, at); }
Span Source::alternative_at(uint32_t at) const { return span_at(alternatives, at); }

std::vector<Comment> tokenise(std::string_view text, Language language, Lexicon& lexicon,
                              std::string_view marker, const std::function<void(Source&)>& take) {
  return Lexer(text, language, lexicon, marker).run(take);
}

}  // namespace hipguide
