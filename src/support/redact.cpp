#include "support/redact.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "support/process.hpp"
#include "support/redact_rules.hpp"

namespace hipguide {
namespace redaction {
namespace {

constexpr size_t context_length = 80;

void visit_matches(std::string_view text, const Pattern& pattern,
                   const std::function<void(size_t, const Found&)>& visit) {
  std::vector<re2::StringPiece> groups(pattern.NumberOfCapturingGroups() + 1);
  for (size_t at = 0; pattern.Match(Pattern::piece(text), at, text.size(), RE2::UNANCHORED,
                                    groups.data(), static_cast<int>(groups.size()));) {
    const auto group = std::find_if(groups.begin() + 1, groups.end(),
                                    [](re2::StringPiece part) { return !part.empty(); });
    const size_t start = group->data() - text.data();
    at = start + group->size();
    std::string_view before = text.substr(0, start).substr(start - std::min(start, context_length));
    before.remove_prefix(before.rfind('\n') + 1);
    visit(start, {before, std::string(*group), text.substr(at, context_length)});
  }
}

}  // namespace

void for_each(std::string_view text, const Pattern& pattern,
              const std::function<void(const Found&)>& visit) {
  visit_matches(text, pattern, [&](size_t /*start*/, const Found& found) { visit(found); });
}

void rewrite(std::string& text, const Pattern& pattern,
             const std::function<std::string(const Found&)>& replacement) {
  std::string result;
  size_t copied = 0;
  visit_matches(text, pattern, [&](size_t start, const Found& found) {
    result.append(text, copied, start - copied).append(replacement(found));
    copied = start + found.text.size();
  });
  text = result.append(text, copied);
}

void replace(std::string& text, const Pattern& pattern, const char* stand_in) {
  rewrite(text, pattern, [&](const Found& /*found*/) { return stand_in; });
}

}  // namespace redaction

namespace {

constexpr size_t shortest_secret = 6;

// A static program cannot rely on getpwuid.
std::string account_name() {
  const RE2 own("([^:]+):[^:]*:" + std::to_string(getuid()) + ":.*");
  std::ifstream accounts("/etc/passwd");
  for (std::string line, name; std::getline(accounts, line);) {
    if (RE2::FullMatch(line, own, &name)) return name;
  }
  return "";
}

}  // namespace

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

Redactor::Redactor(const std::string& node) {
  const RE2 secret_name("(?i)TOKEN|SECRET|KEY|PASS|CREDENTIAL|AUTH|COOKIE|PROXY|_URL");
  const RE2 setting("(?i)enabled|disabled|default|localhost");
  for (const auto& [name, value] : inherited_environment()) {
    if (value.size() >= shortest_secret && RE2::PartialMatch(name, secret_name) &&
        !RE2::FullMatch(value, setting)) {
      secrets_.push_back(value);
    }
  }
  std::ranges::sort(secrets_, std::greater(), &std::string::size);
  for (const std::string& host : {node, host_name()}) redaction::add_host(names_, host);
  for (const char* variable : {"HOSTNAME", "SLURMD_NODENAME", "SLURM_SUBMIT_HOST", "MASTER_ADDR"}) {
    redaction::add_host(names_, environment_variable(variable));
  }
  redaction::add_user(names_, account_name());
  for (const char* variable : {"USER", "LOGNAME", "SUDO_USER", "SLURM_JOB_USER"}) {
    redaction::add_user(names_, environment_variable(variable));
  }
}

void Redactor::learn(std::string_view text) { redaction::find_names(names_, text); }

std::string Redactor::operator()(std::string text) const {
  redaction::Names names = names_;
  redaction::find_names(names, text);
  for (const std::string& secret : secrets_) text = replace_all(text, secret, "SECRET");
  redaction::hide_urls(text);
  redaction::hide_secrets(text);
  redaction::hide_paths(text);
  redaction::hide_addresses(text);
  redaction::hide_names(text, names);
  return text;
}

}  // namespace hipguide
