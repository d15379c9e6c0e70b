#include <re2/re2.h>

#include <map>
#include <set>

#include "scan/cuda_text.hpp"
#include "scan/embedded.hpp"
#include "scan/placeholders.hpp"

namespace hipguide {
namespace {

constexpr uint32_t longest_operand = 64;

// Python's ways to compile a string. What they are given is code, however little of it there is.
bool is_compiler(std::string_view name) {
  static const std::set<std::string_view> names{
      "load_inline",        "_compile_kernel", "_create_jit_fn",      "RawKernel",
      "RawModule",          "SourceModule",    "DynamicSourceModule", "ElementwiseKernel",
      "ReductionKernel",    "CUSource",        "nvrtcCreateProgram",  "hiprtcCreateProgram",
      "compile_using_nvrtc"};
  return names.contains(name);
}

// A launcher writes its job's script, and submits it.
bool is_shell_script(std::string_view text) {
  static const RE2 start(R"((?m)^\s*(?:#!/\S*(?:/| +)(?:ba)?sh\b|#SBATCH --?\w))", RE2::Latin1);
  return contains(text, "#") && RE2::PartialMatch({text.data(), text.size()}, start);
}

class StringSearch {
 public:
  StringSearch(std::string_view text, const Source& source)
      : text_(text), source_(source), python_(source.language == Language::python) {}

  void run(std::vector<Embedded>& found) {
    bool any = false;
    for (uint32_t at = 1; at < source_.size(); ++at) {
      if (python_ && source_.is(at, '(') && is_compiler(source_.text(at - 1))) note_compiler(at);
      any = any || (is_literal(at) && (mentions_cuda(source_.text(at)) ||
                                       (python_ && is_shell_script(source_.text(at)))));
    }
    if (!any && compiled_.empty()) return;
    for (uint32_t at = 1; at < source_.size(); ++at) {
      if (is_literal(at)) at = gather(at);
    }
    for (Text& one : texts_) {
      if (python_ && !one.message && is_shell_script(one.code.text)) {
        found.push_back({std::move(one.code), Language::shell});
        continue;
      }
      if (is_format(one.code.text)) fill_format_fields(one.code.text, 0);
      fill_placeholders(one.code.text, Language::cpp);
      const std::string_view code = one.code.text;
      if (one.compiled || (mentions_cuda(code) &&
                           (is_cuda_source(code) || (!one.message && is_cuda_fragment(code))))) {
        found.push_back({std::move(one.code), Language::cpp});
      }
    }
  }

 private:
  struct Text {
    MappedText code;
    bool compiled;
    bool message;
  };

  static bool is_format(const std::string& code) {
    if (!contains(code, "{{")) return false;
    static const RE2 doubled_block(R"(\)\s*\{\{[^}]*[;\n])", RE2::Latin1);
    return RE2::PartialMatch(code, doubled_block);
  }

  bool is_literal(uint32_t at) const {
    if (source_.kind(at) != TokenKind::string) return false;
    const char first = text_[source_.tokens[at].offset];
    return python_ || (first != '<' && first != '\'' && source_.text(at - 1) != "include");
  }

  void note_compiler(uint32_t bracket) {
    const Span arguments{bracket, source_.tokens[bracket].partner};
    if (arguments.end == 0 || is_compiled(bracket)) return;
    compiled_.push_back(arguments);
    for (uint32_t at = bracket; at < arguments.end; ++at) {
      if (source_.kind(at) == TokenKind::word && !source_.is(at + 1, '=')) {
        compiled_names_.insert(source_.text(at));
      }
    }
  }

  bool is_compiled(uint32_t at) const {
    const auto call = std::ranges::upper_bound(compiled_, at, {}, &Span::end);
    return call != compiled_.end() && call->holds(at);
  }

  struct Use {
    std::string_view variable;  // That the statement assigns to or adds to.
    bool adds = false;
    bool message = false;
  };

  Use use_of(uint32_t literal) const {
    static const RE2 speaker(
        "(?i)print|raise|throw|assert|log|warn|error|fail|check|help|puts|cerr|cout|usage|doc",
        RE2::Latin1);
    Use use;
    for (uint32_t at = literal - 1; literal - at < longest_operand && !source_.is(at, ';'); --at) {
      const std::string_view token = source_.text(at);
      if (source_.kind(at) == TokenKind::word) {
        const bool speaks = source_.is(at + 1, '(') || source_.text(at + 1) == "<<" ||
                            token == "assert" || token == "help";
        use.message |= speaks && RE2::PartialMatch({token.data(), token.size()}, speaker);
        if ((token == "append" || token == "push_back" || token == "write") &&
            source_.is(at - 1, '.')) {
          use = {source_.text(at - 2), true};
        }
      } else if (token == "=" || token == "+=" || token == "<<") {
        use.variable = source_.text(source_.is(at - 1, ']') ? at - 3 : at - 1);
        use.adds = token != "=";
      } else if (!python_ && source_.ends_statement(at) && !source_.is(at - 1, '=')) {
        break;
      }
    }
    return use;
  }

  // Takes the literals of one expression, and returns the last.
  uint32_t gather(uint32_t first) {
    const bool is_docstring = python_ && source_.is(first - 1, ';') && source_.is(first + 1, ';');
    if (is_docstring) return first;
    const Use use = use_of(first);
    const auto earlier =
        use.adds && !use.message ? variables_.find(use.variable) : variables_.end();
    const size_t index = earlier == variables_.end() ? texts_.size() : earlier->second;
    if (index == texts_.size()) {
      texts_.push_back({.compiled = is_compiled(first) || compiled_names_.contains(use.variable),
                        .message = use.message});
    }
    if (!use.variable.empty() && !use.message) variables_[use.variable] = index;
    MappedText& code = texts_[index].code;
    const bool in_list = source_.is(first - 1, '[') || source_.is(first - 1, '{');
    for (uint32_t at = first;;) {
      append(code, at);
      const uint32_t offset = source_.tokens[at].offset;
      if (is_literal(at + 1)) {
        ++at;
      } else if (in_list && source_.is(at + 1, ',') && is_literal(at + 2)) {
        code.insert("\n", offset);
        at += 2;
      } else if (const uint32_t next = next_operand(at)) {
        if (next > at + 2) code.insert("_value_", offset);
        at = next;
      } else {
        // Whatever is added to the variable later starts a line of its own.
        code.insert("\n", offset);
        return at;
      }
    }
  }

  // The next literal in `"a" + x + "b"`, `"a" << x << "b"` or `"a" MACRO "b"`, or 0.
  uint32_t next_operand(uint32_t literal) const {
    const auto joins = [&](uint32_t at) { return source_.is(at, '+') || source_.text(at) == "<<"; };
    if (!joins(literal + 1) && (python_ || source_.kind(literal + 1) != TokenKind::word)) return 0;
    for (uint32_t at = literal + 1; at - literal < longest_operand && at < source_.size();
         at = source_.after(at)) {
      if (is_literal(at)) return at;
      for (const char mark : {';', ',', ')', ']', '}'}) {
        if (source_.is(at, mark)) return 0;
      }
    }
    return 0;
  }

  void append(MappedText& code, uint32_t literal) const {
    const std::string_view inside = source_.text(literal);
    const size_t quote = source_.tokens[literal].offset;
    size_t begin = quote + 1;
    bool raw = false;
    bool formatted = false;
    if (python_) {
      if (text_.substr(quote, 3) == std::string(3, text_[quote])) begin += 2;
      for (size_t at = quote;
           at > 0 && quote - at < 2 && contains("rbfRBF", text_.substr(at - 1, 1)); --at) {
        raw |= (text_[at - 1] | ' ') == 'r';
        formatted |= (text_[at - 1] | ' ') == 'f';
      }
    } else if (text_[quote] != '"') {
      begin = text_.find('(', quote) + 1;
      raw = true;
    }
    const size_t start = code.text.size();
    raw ? code.copy(inside, begin) : code.unescape(inside, begin);
    if (formatted) fill_format_fields(code.text, start);
  }

  std::string_view text_;
  const Source& source_;
  bool python_;
  std::vector<Span> compiled_;  // The arguments of the outermost calls of compilers.
  std::set<std::string_view> compiled_names_;
  std::vector<Text> texts_;
  std::map<std::string_view, size_t> variables_;  // The text that each holds so far.
};

}  // namespace

void add_code_in_strings(std::string_view text, const Source& source,
                         std::vector<Embedded>& found) {
  if (source.language == Language::cpp || source.language == Language::python) {
    StringSearch(text, source).run(found);
  }
}

}  // namespace hipguide
