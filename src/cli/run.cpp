#include <algorithm>
#include <iostream>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/show/show.hpp"
#include "runner/diff.hpp"
#include "runner/runner.hpp"
#include "runner/software.hpp"
#include "support/error.hpp"
#include "support/terminal.hpp"

namespace hipguide {
namespace {

struct RunOptions {
  RunnerOptions runner{.target = "auto"};
  std::string id;
  bool fixed_only = false;
};

std::string verdict_of(const Result& result) {
  if (result.outcome == Outcome::skipped) {
    return styled(Style::yellow, "Skipped: " + plain_text(result.observation.skipped));
  }
  if (!result.ok()) {
    Strings lines{styled(Style::red, "This is not what the guide says:")};
    for (const Problem& problem : result.problems) lines.push_back(plain_text(problem.text()));
    return join(lines, "\n");
  }
  const std::string evidence =
      " Evidence: " + result.evidence + ". It ran with " + describe_software({result}) + ".";
  if (result.outcome == Outcome::passes) return styled(Style::green, "It passes.") + evidence;
  const std::string status = std::to_string(result.observation.transcript.back().status);
  return styled(Style::yellow, "It fails as the guide says, with exit status " + status + ".") +
         evidence;
}

void print_section(const std::string& heading, const std::string& body) {
  std::cout << '\n'
            << styled(Style::bold, "== " + plain_text(heading)) << '\n'
            << body << std::flush;
}

// ROCm does not bring these, and their absence says nothing about the case.
void require_check_tools(const Result& result) {
  const std::string output = text_of(result.observation.transcript);
  for (const char* sign : {"doctest/doctest.h: No such file", "'doctest/doctest.h' file not found",
                           "c++: command not found"}) {
    if (result.ok() || !contains(output, sign)) continue;
    throw InputError(
        "this case's check needs a C++ compiler and doctest: sudo apt-get install g++ doctest-dev");
  }
}

void print_reports(const Case& entry) {
  std::string text;
  for (const Reference& reference : entry.references) {
    text += reference.url + "\n";
    for (const std::string& quote : reference.quotes) text += "  " + quote + "\n";
  }
  print_section("Reported: nothing in this case can be run here", plain_text(text));
  print_section("Cause: " + entry.cause + "\n== Fix: " + entry.fix, "");
}

void print_step(const Case& entry, const Result& result, const Result& first) {
  const Step& step = *result.step;
  const bool is_fix = &step == &entry.steps.back();
  const std::string run =
      styled_transcript(result.observation.transcript) + "\n" + verdict_of(result) + "\n";
  if (&result != &first) {
    print_section(is_fix ? "Fix: " + entry.fix : "Attempt: " + step.note,
                  styled_diff(diff_from_broken(entry, step, first.observation.ported)));
  }
  print_section(step.name, run);
  if (&step == entry.steps.data()) print_section("Cause: " + entry.cause, "");
}

int run_case(const RunOptions& options) {
  const Catalog catalog = Catalog::locate();
  const std::vector<Case> cases{catalog.load(options.id)};
  const Case& entry = cases.front();
  const TemporaryFolder scratch;
  const Runner runner(catalog.is_installed() ? scratch.path() : catalog.root(),
                      choose_target(options.runner.target, options.runner.launcher),
                      options.runner.limits(), false);
  const bool on_rocm = std::ranges::any_of(
      entry.steps, [&](const Step& step) { return calls_on_rocm(entry, step.commands); });
  const bool as_text = !options.runner.json;
  (as_text ? std::cout : std::cerr) << entry.id << ": " << plain_text(entry.title) << '\n'
                                    << (on_rocm ? runner.description() + "\n" : "") << std::flush;

  Review review;
  for (const Step& step : entry.steps) {
    if (step.aside || (options.fixed_only && &step != &entry.steps.back())) continue;
    const Result& result = review.results.emplace_back(runner.run(entry, step));
    require_check_tools(result);
    review.problems.insert(review.problems.end(), result.problems.begin(), result.problems.end());
    if (as_text) print_step(entry, result, review.results.front());
  }
  if (as_text && entry.steps.empty()) print_reports(entry);
  if (!as_text) std::cout << results_json(cases, {review});
  return review.problems.empty() ? exit_success : exit_finding;
}

}  // namespace

void add_run(CLI::App& app, int& status) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App* verb = add_verb(
      app, for_readers, "run", "Show a case failing, its fix, and the passing run",
      {{"hipguide run wavefront/hardcoded-warp-32",
        "Use this machine's MI300X, or the simulator if it has none"},
       {"hipguide run --target sim wavefront/hardcoded-warp-32", "Use the simulator in any case"}});
  verb->add_option("ID", options->id, "CHAPTER/SLUG")->required();
  verb->add_flag("--fixed", options->fixed_only, "Run only the fixed side");
  add_runner_options(*verb, options->runner);
  verb->callback([options, &status] { status = run_case(*options); });
}

}  // namespace hipguide
