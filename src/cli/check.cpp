#include <re2/re2.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>
#include <iostream>
#include <mutex>
#include <thread>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "runner/recorder.hpp"
#include "runner/runner.hpp"
#include "runner/software.hpp"
#include "support/error.hpp"

namespace hipguide {
namespace {

constexpr size_t lines_of_a_failure = 60;

// Empty if everything in the case ran.
std::string skip_reason(const Review& review) {
  if (review.results.empty()) return "it rests on a report, and has nothing to run";
  for (const Result& result : review.results) {
    if (result.outcome == Outcome::skipped) return result.observation.skipped;
  }
  return {};
}

std::string status_line(const Case& entry, const Review& review) {
  if (!review.problems.empty()) return "FAILED   " + entry.id;
  if (const std::string reason = skip_reason(review); !reason.empty()) {
    return "skipped  " + entry.id + ": " + reason;
  }
  const bool cached = std::ranges::all_of(review.results, &Result::cached);
  return "ok       " + entry.id + " (" + join(review.evidence, ", ") + "; " +
         describe_software(review.results) + (cached ? "; cached)" : ")");
}

// A program that a signal ends may have printed nothing at all.
void add_ending(const Observation& seen, Strings& lines) {
  const Transcript& last_run = seen.reseeded.empty() ? seen.transcript : seen.reseeded;
  if (last_run.empty() || last_run.back().status == 0) return;
  const int status = last_run.back().status;
  const char* signal = status > 128 ? sigabbrev_np(status - 128) : nullptr;
  lines.push_back("(exit status " + std::to_string(status) +
                  (signal == nullptr ? "" : std::string(", SIG") + signal) + ")");
}

std::string details_of(const Review& review, bool verbose) {
  std::string text;
  for (const Result& result : review.results) {
    if (result.ok() && !verbose) continue;
    Strings lines = split_lines(text_of(result.observation.transcript) +
                                (result.ok() ? "" : text_of(result.observation.reseeded)));
    if (lines.size() > lines_of_a_failure && !verbose) {
      lines.resize(lines_of_a_failure);
      lines.emplace_back("... (--verbose shows the rest)");
    }
    if (!result.ok()) add_ending(result.observation, lines);
    text += "    " + join(lines, "\n    ") + "\n";
  }
  for (const Problem& problem : review.problems) text += problem.text() + "\n";
  return text;
}

template <typename Work>
void in_parallel(size_t count, unsigned jobs, Work work) {
  std::atomic<size_t> next = 0;
  const auto take_turns = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<size_t>(jobs, count));
  for (auto& worker : workers) worker = std::async(std::launch::async, take_turns);
  for (auto& worker : workers) worker.get();
}

// Cases are dealt out in turn, so that a chapter of slow ones is spread over every shard.
std::vector<Case> shard_of(std::vector<Case> cases, const std::string& shard) {
  if (shard.empty()) return cases;
  size_t number = 0;
  size_t count = 0;
  if (!RE2::FullMatch(shard, R"((\d{1,6})/(\d{1,6}))", &number, &count) || number < 1 ||
      number > count) {
    throw InputError("--shard takes K/N with K from 1 to N, such as 2/4, not '" +
                     plain_text(shard) + "'");
  }
  std::vector<Case> share;
  for (size_t index = number - 1; index < cases.size(); index += count) {
    share.push_back(std::move(cases[index]));
  }
  return share;
}

// One run of `check`: every harmless step in parallel, and then the disruptive ones one by one.
class Check {
 public:
  Check(const fs::path& root, const std::vector<Case>& cases, const Target& target,
        const CheckOptions& options)
      : root_(root),
        cases_(cases),
        target_(target),
        options_(options),
        runner_(root, target, options.runner.limits(), !options.fresh && !options.record),
        reviews_(cases.size()) {
    std::cerr << "The toolchain is " << runner_.description() << '\n';
    const bool may_lose_gpu = target.may_be_disrupted && !target.is_simulator();
    if (!target.is_hardware() && !options.record && !may_lose_gpu) return;
    const Gpu gpu = witness_.emplace(runner_.toolchain(), target).examine();
    std::cerr << "The GPU is " << gpu.name << '\n';
    if (options.record) recorder_.emplace(root, gpu);
  }

  // Parallel to the cases.
  std::vector<Review> run() {
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    in_parallel(cases_.size(), options_.jobs == 0 ? cores : options_.jobs,
                [this](size_t index) { run_harmless_steps(index); });
    for (size_t index = 0; index < cases_.size(); ++index) run_disruptive_steps(index);
    return std::move(reviews_);
  }

  size_t records_written() const { return records_written_; }

 private:
  bool must_wait(const Case& entry, const Step& step) const {
    return target_.may_be_disrupted && target_.for_case(entry).is_disrupted_by(step);
  }

  bool has_waiting_step(const Case& entry) const {
    return std::ranges::any_of(entry.steps,
                               [&](const Step& step) { return must_wait(entry, step); });
  }

  // A record is written at once: the machine may not outlive a later step.
  void run_step(size_t index, size_t step) {
    const Case& entry = cases_[index];
    Result& result = reviews_[index].results[step];
    result = runner_.run(entry, entry.steps[step], options_.repeat);
    if (recorder_ && recorder_->record(entry, result)) ++records_written_;
  }

  void run_harmless_steps(size_t index) {
    const Case& entry = cases_[index];
    reviews_[index].results.resize(entry.steps.size());
    for (size_t step = 0; step < entry.steps.size(); ++step) {
      if (!must_wait(entry, entry.steps[step])) run_step(index, step);
    }
    if (!has_waiting_step(entry)) finish(index);
  }

  void run_disruptive_steps(size_t index) {
    const Case& entry = cases_[index];
    if (!has_waiting_step(entry)) return;
    for (size_t step = 0; step < entry.steps.size(); ++step) {
      if (!must_wait(entry, entry.steps[step])) continue;
      run_step(index, step);
      try {
        witness_->examine();
      } catch (const InputError& error) {
        // What a broken GPU did next would be recorded as the next case's behaviour.
        throw InputError("the GPU did not recover from step '" + entry.steps[step].name + "' of " +
                         entry.id + ", so nothing more was run: " + error.what());
      }
    }
    finish(index);
  }

  void finish(size_t index) {
    const Case& entry = cases_[index];
    Review& review = reviews_[index];
    review = review_case(root_, entry, std::move(review.results));
    const std::scoped_lock lock(printing_);
    std::cerr << '[' << ++finished_ << '/' << cases_.size() << "] "
              << plain_text(status_line(entry, review) + "\n" +
                            details_of(review, options_.verbose));
  }

  fs::path root_;
  const std::vector<Case>& cases_;
  Target target_;
  const CheckOptions& options_;
  Runner runner_;
  std::optional<Witness> witness_;
  std::optional<Recorder> recorder_;
  std::vector<Review> reviews_;
  std::atomic<size_t> records_written_ = 0;
  std::mutex printing_;
  size_t finished_ = 0;
};

std::string describe_records(size_t count, const Target& target) {
  if (count == 0) return "No step ran on the GPU, so there is nothing to record.";
  return std::to_string(count) + (count == 1 ? " record is in " : " records are in ") +
         (target.is_hardware() ? "the cases' evidence/ folders."
                               : "build/rehearsal/. A rehearsal on an emulator is no evidence.");
}

}  // namespace

int check_cases(const CheckOptions& options) {
  const Catalog catalog = Catalog::locate();
  std::vector<Case> cases = catalog.select(options.names);
  if (cases.empty()) throw InputError("there is no case in " + catalog.root().string());
  cases = shard_of(std::move(cases), options.shard);
  Target target = choose_target(options.runner.target, options.runner.launcher);
  target.may_be_disrupted = options.disruptive;

  Check check(catalog.root(), cases, target, options);
  const std::vector<Review> reviews = check.run();

  size_t failed = 0;
  size_t skipped = 0;
  for (const Review& review : reviews) {
    if (!review.problems.empty()) {
      ++failed;
    } else if (!skip_reason(review).empty()) {
      ++skipped;
    }
  }
  if (options.record) std::cerr << describe_records(check.records_written(), target) << '\n';
  if (options.runner.json) std::cout << results_json(cases, reviews);
  (options.runner.json ? std::cerr : std::cout) << cases.size() - failed - skipped << " passed, "
                                                << failed << " failed, " << skipped << " skipped\n";
  const bool recorded_nothing = options.record && check.records_written() == 0;
  return failed == 0 && !recorded_nothing ? exit_success : exit_finding;
}

void add_check(CLI::App& app, int& status) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App* verb = add_verb(
      app, for_contributors, "check", "Check cases against their expectations",
      {{"hipguide check --changed", "Check what you have touched"},
       {"hipguide check -v wavefront/hardcoded-warp-32", "See everything that one case prints"}});
  verb->add_option("ID", options->names, "Cases or chapters; default all");
  verb->add_option("-j,--jobs", options->jobs, "Cases at a time; default one a core");
  verb->add_flag("--fresh", options->fresh, "Reuse no result");
  verb->add_flag("-v,--verbose", options->verbose, "Print every command and its output");
  verb->add_option("--shard", options->shard, "Only the Kth of N equal shares")->type_name("K/N");
  CLI::Option* disruptive = verb->add_flag("--disruptive", options->disruptive,
                                           "On hardware, also fault and hang the GPU");
  verb->add_option("--repeat", options->repeat, "Run each step's programs N times, to find luck")
      ->type_name("N")
      ->check(CLI::Range(1, 10000).description(""))
      ->excludes(disruptive);
  verb->add_flag("--record", options->record,
                 "Write evidence records; on an emulator, only rehearse it");
  add_runner_options(*verb, options->runner);
  const CLI::Option* changed = verb->add_flag("--changed", changed_help);
  verb->callback([options, changed, &status] {
    require_checkout("check");
    if (!*changed || keep_changed(options->names)) {
      status = check_cases(*options);
    } else if (options->runner.json) {
      std::cout << results_json({}, {});
    }
  });
}

}  // namespace hipguide
