// The checks of components that compile patterns or compare files.
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "catalog/alternatives.hpp"
#include "catalog/components.hpp"

namespace hipguide {
namespace {

void check_pattern(const Component& component, int line, const std::string& pattern) {
  if (!pattern.empty())
    check_patterns({{.pattern = pattern, .file = component.file(), .line = line}});
}

void check_example(const Component& component, int line, const std::string& pattern,
                   const std::string& example) {
  if (RE2::PartialMatch(example, pattern)) return;
  refuse_at(component.file(), line, "the pattern does not match its example");
}

void check_all_patterns(const Component& component) {
  for (const ComponentPackage& package : component.packages) {
    check_pattern(component, package.line, package.rocm_mark);
    check_pattern(component, package.line, package.cuda_mark);
  }
  for (const ComponentSwitch& way : component.switches)
    check_pattern(component, way.line, way.when);
  for (const ComponentTrace& trace : component.traces) {
    check_pattern(component, trace.line, trace.pattern);
    check_example(component, trace.line, trace.pattern, trace.example);
  }
  for (const ComponentMessage& message : component.messages) {
    const Signature whole = message.line_signature();
    check_patterns({whole});
    check_example(component, whole.line, whole.pattern, message.example);
    Strings lines = component.examples;
    lines.push_back(message.example);
    const Strings guesses = unmatched_alternatives(message.signature.pattern, lines);
    if (guesses.empty()) continue;
    refuse_at(component.file(), message.signature.line,
              "the alternative '" + guesses[0] +
                  "' has no example. Delete it, or add a real line to [examples]");
  }
}

void check_links(const std::string& file, int line, const std::string& kind, const Strings& links,
                 const Strings& known) {
  for (const std::string& id : links) {
    if (std::ranges::count(known, id) != 0) continue;
    const Strings near = nearest(id, known);
    refuse_at(file, line,
              "there is no " + kind + " '" + plain_text(id) + "'" +
                  (near.empty() ? "" : "; did you mean '" + near.front() + "'?"));
  }
}

void refuse_shared_names(const std::vector<Component>& components,
                         Strings ComponentPackage::* names) {
  std::map<std::string, std::string> homes;
  for (const Component& component : components) {
    for (const ComponentPackage& package : component.packages) {
      for (const std::string& name : package.*names) {
        const auto [home, is_new] = homes.emplace(name, component.file());
        if (is_new) continue;
        refuse_at(component.file(), package.line, home->second + " has '" + name + "' too");
      }
    }
  }
}

}  // namespace

void check_components(const std::vector<Component>& components, const Strings& case_ids) {
  Strings ids;
  for (const Component& component : components) ids.push_back(component.id);
  for (const Component& component : components) {
    check_all_patterns(component);
    check_links(component.file(), component.cases_line, "case", component.cases, case_ids);
    check_links(component.file(), component.see_line, "component", component.see, ids);
  }
  refuse_shared_names(components, &ComponentPackage::distributions);
  refuse_shared_names(components, &ComponentPackage::imports);
  refuse_shared_names(components, &ComponentPackage::images);
}

}  // namespace hipguide
