#include "scan/ported_code.hpp"

#include <utility>

namespace hipguide {
namespace {

bool only_reports(std::string_view first_word) {
  return is_one_of(first_word, {"print", "print_rank_0", "print0", "log", "logger", "logging"});
}

}  // namespace

PortedCode::PortedCode(const Source& source, const PythonBlocks* blocks,
                       std::function<bool(Span)> names_rocm)
    : source_(source), blocks_(blocks), names_rocm_(std::move(names_rocm)) {
  if (source.language != Language::cpp && blocks == nullptr) read_script();
}

bool PortedCode::holds(uint32_t at) {
  const Span function = source_.function_at(at);
  if (blocks_ != nullptr) {
    return names_rocm_({0, source_.size()}) &&
           (tests_for_rocm(function) || std::ranges::any_of(blocks_->heads_over(at), names_rocm_));
  }
  if (!governed_.empty() && governed_[at]) return true;
  return names_rocm_(function.empty() ? source_.statement_at(at) : function);
}

bool PortedCode::tests_for_rocm(Span function) {
  const auto [known, is_new] = functions_.try_emplace(function.begin, false);
  if (!is_new) return known->second;
  const std::vector<Span>& statements = blocks_->statements();
  for (auto one = std::ranges::lower_bound(statements, function.begin, {}, &Span::begin);
       one != statements.end() && one->begin < function.end && !known->second; ++one) {
    known->second = !only_reports(source_.text(one->begin)) && names_rocm_(*one);
  }
  return known->second;
}

// A shell script may keep the vendor in a variable, so any condition or function may depend on it,
// and so may whatever follows an early exit. Other scripts are taken whole.
void PortedCode::read_script() {
  const bool is_shell = source_.language == Language::shell;
  std::vector<bool> governed(source_.size(), !is_shell);
  bool branches_on_vendor = false;
  bool may_have_left = false;
  int depth = 0;
  for (uint32_t begin = 1, end = 1; begin < source_.size(); begin = ++end) {
    while (end < source_.size() && !source_.is(end, ';')) ++end;
    const std::string_view word = source_.text(begin);
    if (word.starts_with("if") || word.starts_with("el")) {
      branches_on_vendor = branches_on_vendor || names_rocm_({begin, end});
    }
    if (word == "if" || word == "case" || source_.is(end - 1, '{')) ++depth;
    if (depth > 0 || may_have_left || word == "[" || word == "test") {
      std::fill(governed.begin() + begin, governed.begin() + end, true);
    }
    may_have_left |= branches_on_vendor && is_one_of(word, {"exit", "exec", "return"});
    if (depth > 0 && is_one_of(word, {"fi", "esac", "}"})) --depth;
  }
  if (branches_on_vendor) governed_ = std::move(governed);
}

}  // namespace hipguide
