#include "explain/rules.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "catalog/case.hpp"
#include "catalog/components.hpp"
#include "explain/signs.hpp"
#include "explain/simulator_reports.hpp"
#include "support/files.hpp"

namespace hipguide {
namespace {

constexpr const char* lead = "lead";

// Frames pile up above an error. The less that it says of the GPU, the nearer one must be.
constexpr size_t whole_traceback = 40;
constexpr size_t last_frames = 10;
constexpr size_t last_frame = 4;

// Most readers did not write the code in which a case finds its mistake.
constexpr const char* for_anothers_code =
    " If the code is not yours, upgrade the package that holds it, or take its ROCm fork.";

size_t add_probe(Rules& rules, const Probe& probe) {
  auto known = std::ranges::find_if(rules.probes, [&](const Probe& other) {
    return other.pattern == probe.pattern && other.except == probe.except &&
           other.suspects == probe.suspects;
  });
  if (known == rules.probes.end()) known = rules.probes.insert(known, probe);
  known->counted |= probe.counted;
  return known - rules.probes.begin();
}

// A case has one answer for each command that tells it from other causes.
size_t add_answer(Rules& rules, const Answer& answer) {
  const auto is_same = [&](const Answer& last) {
    return last.id == answer.id && last.cause == answer.cause && last.fix == answer.fix &&
           last.tell_apart == answer.tell_apart;
  };
  if (rules.answers.empty() || !is_same(rules.answers.back())) rules.answers.push_back(answer);
  return rules.answers.size() - 1;
}

Rule& add_rule(Rules& rules, Answer answer, const Signature& signature,
               const std::string& except = "") {
  constexpr std::array tiers{Tier::cause, Tier::likely, Tier::possible, Tier::warning,
                             Tier::aftermath};
  answer.tell_apart = signature.tell_apart;
  Rule rule{
      .answer = add_answer(rules, answer),
      .probe = add_probe(rules, {.pattern = signature.pattern, .except = except, .counted = true}),
      .tier = tiers.at(static_cast<size_t>(signature.rank)),
      .rank = name_of(signature.rank),
      .needs_rocm = signature.needs_rocm,
      .order = signature.order};
  for (const auto& other : signature.with) rule.with.push_back(add_probe(rules, {other}));
  for (const auto& other : signature.unless) rule.unless.push_back(add_probe(rules, {other}));
  return rules.rules.emplace_back(std::move(rule));
}

Answer answer_from(const Component& component, const std::string& cause, const std::string& fix) {
  return {"components/" + component.id, component.name, cause, fix, component.url(), ""};
}

void add_messages(Rules& rules, const Component& component) {
  static const Probe on_rocm{join({sign::rocm, sign::clang_error_in_kernel}, "|"),
                             sign::absent_rocm};
  for (const ComponentMessage& message : component.messages) {
    Strings except{sign::rejected_candidate};
    if (message.catch_all) except.insert(except.end(), {sign::survived, sign::only_informs});
    if (!message.about.empty()) except.emplace_back(sign::bad_checkpoint);
    Rule& rule = add_rule(rules, answer_from(component, message.cause, message.fix),
                          message.line_signature(), join(except, "|"));
    // A lead has no lower rank to take, so it waits for the sign.
    if (rule.needs_rocm) rule.with.push_back(add_probe(rules, on_rocm));
    if (message.catch_all) rule.tier = Tier::catch_all;
    if (rule.tier < Tier::warning) rule.rank = lead;
    // It is about one library, where a case that shares the line is about any.
    rule.order += first_on_tie - 1;
  }
}

void add_traces(Rules& rules, const Component& component) {
  if (component.traces.empty() || component.switches.empty()) return;
  const bool is_gpu_code =
      component.group == "kernels" || component.group == "libraries" || component.group == "tools";
  Strings traces;
  Strings gpu_traces;
  for (const ComponentTrace& trace : component.traces) {
    traces.push_back(trace.pattern);
    if (is_gpu_code || trace.any_error) gpu_traces.push_back(trace.pattern);
  }
  std::vector<Suspect::Remedy> remedies;
  const std::string cause = "The frames, paths or kernel names at this error point to " +
                            component.name + ". That shows where it failed, and not why.";
  for (const ComponentSwitch& way : component.switches) {
    const size_t answer = add_answer(rules, answer_from(component, cause, way.fix));
    remedies.push_back({way.when, answer});
  }
  rules.suspects.push_back({Circle::components, join(traces, "|"), remedies});
  if (!gpu_traces.empty()) {
    rules.suspects.push_back({Circle::gpu_code, join(gpu_traces, "|"), remedies});
  }
}

// A name that a framework lacks is as likely a slip of the caller's, on any machine.
void add_versions(Rules& rules, const Component& component) {
  if (component.group == "frameworks") return;
  for (const ComponentPackage& package : component.packages) {
    if (package.imports.empty()) continue;
    Strings modules;
    for (const std::string& module : package.imports) modules.push_back(RE2::QuoteMeta(module));
    const std::string trace =
        "(?:(?:from|module|name|named) '|TypeError: |-packages/)(?:" + join(modules, "|") +
        ")['./_]";
    const std::string fix =
        package.verdict == Portability::no_port
            ? package.fix
            : "Install the version of " + component.name +
                  " that the caller pins for ROCm, or upgrade the two together. The caller's own "
                  "ROCm image has a pair that fits.";
    const char* cause = "The caller expects another version or build of this package.";
    const size_t answer = add_answer(rules, answer_from(component, cause, fix));
    rules.suspects.push_back({Circle::versions, trace, {{"", answer}}});
  }
}

void add_packages(Rules& rules, const Component& component) {
  for (const ComponentPackage& package : component.packages) {
    if (package.verdict == Portability::works) continue;
    Strings names;
    for (const std::string& module : package.imports) {
      names.push_back("named '" + RE2::QuoteMeta(module) + R"((?:\._\w+)?')");
    }
    for (const std::string& distribution : package.distributions) {
      const std::string name =
          replace_all(replace_all(distribution, "-", "[-_]"), "*", R"([\w-]*)");
      names.push_back(R"((?:for|build) \W?)" + name + R"((?:$|[^\w-]))");
    }
    if (names.empty()) continue;
    const std::string cause = package.verdict == Portability::no_port
                                  ? "This package is for NVIDIA's GPUs alone."
                                  : "This package is missing, and the usual build is for CUDA.";
    const size_t answer = add_answer(rules, answer_from(component, cause, package.fix));
    rules.suspects.push_back({Circle::packages, join(names, "|"), {{"", answer}}});
  }
}

void add_simulator_reports(Rules& rules) {
  std::string site = environment_variable("HIPGUIDE_SITE_URL");
  if (!site.empty() && !site.ends_with('/')) site += '/';
  for (const auto& [name, pattern, cause, fix] : simulator_reports) {
    const Answer answer{std::string(simulator_chapter) + name,
                        "A report from the simulator",
                        cause,
                        fix,
                        site + "docs/simulator/sanitizer.html",
                        ""};
    add_rule(rules, answer,
             {.pattern = std::string("hipguide sim: ") + pattern, .order = last_on_tie});
  }
}

void add_blame(Rules& rules, Tier tier, const char* pattern, Circle suspects, size_t reach) {
  std::string except = join({sign::survived, sign::peer_failure, sign::rejected_candidate}, "|");
  if (tier == Tier::catch_all) except = join({except, sign::only_informs}, "|");
  const size_t probe = add_probe(rules, {pattern, except, true, suspects, reach});
  rules.rules.push_back({.probe = probe, .tier = tier, .rank = lead});
}

void add_signs(Rules& rules) {
  rules.rocm = add_probe(rules, {sign::rocm, sign::absent_rocm});
  rules.nvidia = add_probe(rules, {sign::nvidia});
  rules.cuda_build = add_probe(rules, {sign::cuda_build});
  rules.missing_nvidia = add_probe(rules, {sign::missing_nvidia});
  rules.ordinary_bug = add_probe(rules, {sign::ordinary_bug, sign::survived, true});
  rules.plain_error = add_probe(
      rules, {sign::raised,
              join({sign::survived, sign::peer_failure, sign::rocm, sign::about_gpus}, "|"), true});
  rules.progress = add_probe(rules, {.pattern = sign::progress, .counted = true});
  rules.peer_failure = add_probe(rules, {sign::peer_failure});
  rules.own_failure =
      add_probe(rules, {join({sign::fault, sign::gpu_error, R"(\wError: |Error$)"}, "|"),
                        join({sign::survived, sign::peer_failure}, "|"), true});
  add_blame(rules, Tier::fault_lead, sign::fault, Circle::components, whole_traceback);
  add_blame(rules, Tier::gpu_lead, sign::missing_package, Circle::packages, 0);
  add_blame(rules, Tier::gpu_lead, sign::gpu_error, Circle::components, whole_traceback);
  add_blame(rules, Tier::error_lead, sign::missing_name, Circle::versions, 0);
  add_blame(rules, Tier::error_lead, sign::error, Circle::gpu_code, last_frames);
  add_blame(rules, Tier::error_lead, sign::ordinary_bug, Circle::gpu_code, last_frame);
  add_blame(rules, Tier::catch_all, sign::complaint, Circle::gpu_code, 0);
}

bool is_mended_in_code(const Case& entry) {
  static const Strings chapters{"fp8",      "hipify",  "jax",    "language", "memory",
                                "numerics", "runtime", "triton", "wavefront"};
  return std::ranges::count(chapters, entry.id.substr(0, entry.id.find('/'))) != 0;
}

}  // namespace

std::string Probe::wrapped() const {
  static const RE2 next_token(
      R"((\[\^?\]?(?:\\.|[^\]\\])*\]|\\x[0-9A-Fa-f]{2}|\\.|\(\?:|\{\d+(?:,\d*)?\}|.))");
  static const RE2 as_it_is(R"([()|*+?.]|\(\?:|\{\d.*|\\[bBSDW]|\[\^.*)");
  std::string result;
  re2::StringPiece rest(pattern);
  for (std::string token; RE2::Consume(&rest, next_token, &token);) {
    if (RE2::FullMatch(token, as_it_is)) {
      result += token;
    } else if (token == " " || token == "\\s" || token == "^" || token == "$") {
      result += "(?:" + token + "|\\x01)";
    } else {
      result += "(?:" + token + "\\x01?)";
    }
  }
  return result;
}

Rules rules_of(const std::vector<Case>& cases, const std::vector<Component>& components) {
  Rules rules;
  add_signs(rules);
  for (const Case& entry : cases) {
    const std::string fix = entry.fix + (is_mended_in_code(entry) ? for_anothers_code : "");
    const Answer answer{entry.id, entry.title, entry.cause, fix, entry.url(), ""};
    for (const Signature& signature : entry.signatures) {
      add_rule(rules, answer, signature, sign::rejected_candidate);
    }
  }
  for (const Component& component : components) {
    add_messages(rules, component);
    add_traces(rules, component);
    add_packages(rules, component);
    add_versions(rules, component);
  }
  add_simulator_reports(rules);
  return rules;
}

}  // namespace hipguide
