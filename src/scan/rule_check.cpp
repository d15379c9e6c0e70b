#include "scan/rule_check.hpp"

#include "scan/language.hpp"
#include "scan/matcher.hpp"

namespace hipguide {
namespace {

// One rule, or one of its forms, with no other to hide its matches.
class Trial {
 public:
  Trial(const Case& entry, const ScanRule& rule)
      : rule_(rule),
        rules_({Case{.id = entry.id, .match_file = entry.match_file, .scan_rules = {rule}}}),
        matcher_(rules_) {}

  bool fires(const std::string& text, Language language) {
    return !matcher_.scan(text, language).matches.empty();
  }
  bool fires(const std::string& text) {
    return std::ranges::any_of(rule_.languages, [&](Language one) { return fires(text, one); });
  }

 private:
  ScanRule rule_;
  RuleSet rules_;
  Matcher matcher_;
};

class RuleCheck {
 public:
  RuleCheck(const Case& entry, const ScanRule& rule, std::vector<RuleProblem>& problems)
      : entry_(entry), rule_(rule), problems_(problems), trial_(entry, rule) {}

  void run() {
    check_broken();
    check_fixed();
    for (const std::string& text : rule_.near_misses) {
      if (trial_.fires(text)) refuse(rule_.line, "fires on its near miss '" + text + "'");
    }
    for (const ScanForm& form : rule_.forms) {
      ScanRule alone = rule_;
      alone.forms = {form};
      Trial trial(entry_, alone);
      for (const std::string& text : form.examples) {
        if (!trial.fires(text)) refuse(form.line, "does not fire on its example '" + text + "'");
      }
    }
  }

 private:
  void refuse(int line, const std::string& cause) {
    problems_.push_back({line, "the scan rule " + cause});
  }

  // Empty unless the step's source is in one of the rule's languages.
  std::optional<bool> fires_on_source(const Step& step) {
    const SourceFile* file = entry_.file(step.source);
    if (file == nullptr) return std::nullopt;
    std::optional<Language> language = language_of_name(file->name);
    if (!language && file->name.ends_with(".txt")) language = Language::requirements;
    if (!language || std::ranges::count(rule_.languages, *language) == 0) return std::nullopt;
    return trial_.fires(file->text, *language);
  }

  bool fires_on_commands(const Step& step) {
    std::string script;
    for (const Command& command : step.commands) script += command.text + "\n";
    return std::ranges::count(rule_.languages, Language::shell) != 0 &&
           trial_.fires(script, Language::shell);
  }

  void check_broken() {
    if (!entry_.steps.empty()) {
      const Step& broken = entry_.steps.front();
      if (fires_on_commands(broken)) return;
      if (const std::optional<bool> fires = fires_on_source(broken)) {
        if (!*fires) refuse(rule_.line, "does not fire on " + broken.source);
        return;
      }
    }
    if (rule_.forms.front().examples.empty()) {
      refuse(rule_.line, "needs 'examples': the case has no broken file in its languages");
    }
  }

  void check_fixed() {
    if (entry_.steps.empty()) return;
    const Step& fixed = entry_.steps.back();
    if (fires_on_source(fixed).value_or(false)) refuse(rule_.line, "fires on " + fixed.source);
    if (fires_on_commands(fixed)) refuse(rule_.line, "fires on the fixed step's commands");
  }

  const Case& entry_;
  const ScanRule& rule_;
  std::vector<RuleProblem>& problems_;
  Trial trial_;
};

}  // namespace

std::vector<RuleProblem> check_scan_rules(const Case& entry) {
  std::vector<RuleProblem> problems;
  for (const ScanRule& rule : entry.scan_rules) {
    if (!rule.binary) RuleCheck(entry, rule, problems).run();
  }
  return problems;
}

}  // namespace hipguide
