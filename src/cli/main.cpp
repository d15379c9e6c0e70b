// The command line: each verb's options, and the function that they go to.
#include <CLI/CLI.hpp>
#include <iostream>

#include "catalog/changes.hpp"
#include "scaffold/scaffold.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "doctor/doctor.hpp"
#include "explain/explain.hpp"
#include "cli/manual/manual.hpp"
#include "scan/scan.hpp"
#include "cli/show/show.hpp"
#include "sim/launcher/sim.hpp"
#include "support/cleanup.hpp"
#include "support/error.hpp"
#include "support/standard_output.hpp"

namespace hipguide {
namespace {

constexpr const char* for_readers = "For readers";
constexpr const char* for_contributors = "For contributors";
constexpr const char* changed_help = "Only the cases that differ from the main branch";

using Examples = std::vector<manual::Example>;

// CLI11 would reflow examples in a footer.
struct HelpWithExamples : CLI::Formatter {
  explicit HelpWithExamples(Examples given) : examples(std::move(given)) {}

  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    std::string text = trim(Formatter::make_help(app, std::move(name), mode)) + "\n\nExamples:\n";
    for (const auto& [command, purpose] : examples) {
      text += join({"  ", command, "\n      ", purpose, "\n"}, "");
    }
    return app->get_parent() != nullptr ? text
                                        : text + "\nExit status: " + manual::exit_statuses + "\n";
  }

  Examples examples;
};

CLI::App* add_verb(CLI::App& app, const char* group, const char* name, const char* help,
                   Examples examples) {
  return app.add_subcommand(name, help)
      ->group(group)
      ->formatter(std::make_shared<HelpWithExamples>(std::move(examples)));
}

manual::Option describe(const CLI::Option& option) {
  manual::Option described{.help = option.get_description(),
                           .required = option.get_required(),
                           .repeats = option.get_items_expected_max() > 1};
  for (const std::string& name : option.get_snames()) described.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) described.names.push_back("--" + name);
  if (option.get_items_expected_max() == 0) return described;
  // Such as "TEXT:{sim,auto}".
  const std::string type = option.get_type_name();
  described.value = option.get_positional() ? option.get_name() : type.substr(0, type.find(':'));
  described.default_value = option.get_default_str();
  if (const size_t open = type.find(":{"); open != std::string::npos) {
    const std::string choices = type.substr(open + 2, type.find('}') - open - 2);
    described.choices = split_lines(replace_all(choices, ",", "\n"));
  }
  return described;
}

manual::Command describe(const CLI::App& app) {
  manual::Command command{
      .name = app.get_name(),
      .help = app.get_description(),
      .examples = dynamic_cast<HelpWithExamples&>(*app.get_formatter()).examples};
  for (const CLI::Option* option : app.get_options()) {
    const bool is_inherited = app.get_parent() != nullptr && option == app.get_help_ptr();
    if (!is_inherited) command.options.push_back(describe(*option));
  }
  for (const CLI::App* verb : app.get_subcommands({})) command.verbs.push_back(describe(*verb));
  return command;
}

std::string not_empty(const std::string& value) { return value.empty() ? "is empty" : ""; }

void require_checkout(const std::string& verb) {
  if (!Catalog::locate().is_installed()) return;
  throw InputError("this is an installed copy, and " + verb +
                   " works on a checkout. In a clone of the guide, run: ./guide " + verb);
}

// Narrows `names` to the cases that changed. False, with a word to the user, if there are none.
bool keep_changed(Strings& names) {
  names = changed_cases(Catalog::locate(), names);
  if (names.empty()) std::cerr << "No case differs from the main branch.\n";
  return !names.empty();
}

void add_runner_options(CLI::App& verb, RunnerOptions& options) {
  verb.add_flag("--json", options.json, "Print the results as JSON");
  verb.add_option("--target", options.target, "Where device code runs")
      ->check(CLI::IsMember({"sim", "mi300x", "auto"}))
      ->capture_default_str();
  verb.add_option("--launcher", options.launcher, "Run device code under this emulator's command")
      ->type_name("CMD");
  verb.add_option("--time-limit", options.seconds, "Seconds that one command may take")
      ->check(CLI::Range(1, 86400).description(""))
      ->capture_default_str();
  verb.add_option("--memory-limit", options.resident_bytes, "Memory that one command may hold")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->type_name("SIZE")
      ->default_str("4GiB");
}

void add_doctor(CLI::App& app, int& status) {
  const auto options = std::make_shared<DoctorOptions>();
  CLI::App* verb = add_verb(
      app, for_readers, "doctor", "Name the first broken layer of this machine",
      {{"hipguide doctor", "Check this machine, from the PCI bus to a running kernel"},
       {"hipguide doctor --python .venv/bin/python", "Also check that environment's PyTorch"},
       {"hipguide doctor --markdown", "Write a report to paste into an issue"}});
  CLI::Option* compare =
      verb->add_option("--compare", options->compare, "Find the odd node among --json reports");
  compare->type_name("REPORT");
  CLI::Option* json = verb->add_flag("--json", options->json, "Print the report as JSON");
  CLI::Option* markdown =
      verb->add_flag("--markdown", options->markdown, "Print it for a bug report, without names");
  for (CLI::Option* option : {
           markdown->excludes(json),
           verb->add_flag("-q,--quiet", options->quiet, "Print only warnings and failures")
               ->excludes(json, markdown),
           verb->add_option("--python", options->python, "Also check this interpreter's packages")
               ->type_name("EXE")
               ->check(not_empty),
           verb->add_flag("--no-kernel", options->no_kernel, "Start no runtime and run no kernel"),
           verb->add_option("--gpus", options->gpus, "Fail unless programs get this many GPUs")
               ->check(CLI::Range(1, 4096).description("")),
           verb->add_flag("--strict", options->strict, "Exit with 1 for a warning too"),
           verb->add_option("--timeout", options->timeout_seconds, "Seconds that one step may take")
               ->check(CLI::Range(0.001, 86400.0).description(""))
               ->capture_default_str(),
           verb->add_option("--node", options->node, "The node's name in JSON [the host name]"),
       }) {
    option->excludes(compare);
  }
  verb->callback([options, &status] { status = run_doctor(*options); });
}

void add_explain(CLI::App& app, int& status) {
  const auto options = std::make_shared<ExplainOptions>();
  CLI::App* verb =
      add_verb(app, for_readers, "explain", "Find the likely cause of the errors in a log",
               {{"hipguide explain slurm-4711.out", "Name the likely cause, its fix and its page"},
                {"torchrun train.py 2>&1 | hipguide explain -", "Read the log from a pipe"}});
  verb->add_option("FILE", options->file, "The log, or - for stdin")->capture_default_str();
  verb->add_flag("--json", options->json, "Print the matches as JSON");
  verb->add_flag("--rules", options->rules, "Print what the site's paste box works from");
  verb->callback([options, &status] { status = explain_log(*options); });
}

void add_scan(CLI::App& app, int& status) {
  const auto options = std::make_shared<ScanOptions>();
  CLI::App* verb = add_verb(
      app, for_readers, "scan", "Find porting hazards in sources and binaries",
      {{"hipguide scan .", "Read a repository before porting it"},
       {"hipguide scan dist/kernels.whl", "Ask whether a wheel has code for gfx942"},
       {"hipguide scan --sarif . > hipguide.sarif", "Write findings for a code-scanning service"}});
  verb->add_option("PATH", options->paths, "Files, folders or archives")->required();
  CLI::Option* json = verb->add_flag("--json", options->json, "Print the findings as JSON");
  verb->add_flag("--sarif", options->sarif, "Print them as SARIF 2.1.0")->excludes(json);
  verb->add_flag("--no-ignore", options->no_ignore,
                 "Also read untracked files that .gitignore excludes");
  verb->add_option("--exclude", options->excluded, "Skip paths that match, as in .gitignore")
      ->type_name("PATTERN")
      ->allow_extra_args(false);
  verb->callback([options, &status] { status = scan_paths(*options); });
}

void add_show(CLI::App& app, int& status) {
  const auto id = std::make_shared<std::string>();
  CLI::App* verb = add_verb(
      app, for_readers, "show", "Print a case's page",
      {{"hipguide show wavefront/hardcoded-warp-32", "Read the symptom, the fix and the cause"}});
  verb->add_option("ID", *id, "CHAPTER/SLUG")->required();
  verb->callback([id, &status] { status = show_case(*id); });
}

void add_list(CLI::App& app, int& status) {
  const auto names = std::make_shared<Strings>();
  CLI::App* verb = add_verb(app, for_readers, "list", "List the cases",
                            {{"hipguide list wavefront fp8", "List two chapters"},
                             {"hipguide list | grep -i shuffle", "Search the titles"}});
  verb->add_option("CHAPTER", *names, "Only these chapters");
  const CLI::Option* json = verb->add_flag("--json", "Print the list as JSON");
  const CLI::Option* changed = verb->add_flag("--changed", changed_help);
  verb->callback([names, json, changed, &status] {
    if (!*changed || keep_changed(*names)) {
      status = list_cases(*names, json->count() > 0);
    } else if (*json) {
      std::cout << list_json({}, {});
    }
  });
}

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

void add_sim(CLI::App& app, const Strings& words, int& status) {
  const auto options = std::make_shared<SimOptions>();
  CLI::App* sim = add_verb(
      app, for_readers, "sim", "Run a ROCm program on a simulated MI300X",
      {{"hipguide sim -- ./program", "Run a program that was built for gfx942"},
       {"hipguide sim --check -- ./program", "Also look for races and uninitialised reads"},
       {"hipguide sim --box no-permission -- rocminfo", "See what a broken machine says"}});
  sim->positionals_at_end();
  sim->add_option("PROGRAM", options->command, "The program and its arguments, after --");
  sim->add_option("--box", options->box, "The machine to stage: a name, or a box file")
      ->type_name("BOX")
      ->capture_default_str();
  sim->add_flag("--list-boxes", options->list_boxes, "List the machines that can be staged");
  sim->add_flag("--check", options->check,
                "Report uninitialised LDS reads, LDS races and shuffles from inactive lanes");
  sim->add_flag("--allow-lds-overrun", options->allow_lds_overrun,
                "Past the end of LDS, read poison, drop writes and run on");
  sim->add_flag("--stats", options->stats, "Print a model's counts for each kernel");
  sim->add_option("--stats-json", options->stats_json, "Write those counts to a JSON file")
      ->type_name("FILE");
  const auto add_number = [&](const char* name, auto& value, const char* help, double least,
                              double most) {
    return sim->add_option(name, value, help)->check(CLI::Range(least, most).description(""));
  };
  add_number("--wave-order", options->wave_order, "Seed for the order of waves", 0, 2e19);
  add_number("--poison", options->poison, "Seed for the contents of fresh memory", 0, 2e19);
  add_number("--threads", options->threads, "Host threads for a kernel [all cores]", 1, 1024);
  add_number("--hang-limit", options->hang_limit, "Instructions that a workgroup may run", 1, 2e19);
  add_number("--time-limit", options->time_limit, "Seconds that the program may run", 0.001, 1e9)
      ->capture_default_str();
  const auto add_size = [&](const char* name, uint64_t& bytes, const char* help) {
    sim->add_option(name, bytes, help)
        ->transform(CLI::AsSizeValue(false).description(""))
        ->check(CLI::Validator(
            [](const std::string& digits) {
              return std::stoull(digits) >> 20 != 0 ? "" : "give a size of 1MiB or more";
            },
            ""))
        ->type_name("SIZE")
        ->default_str(std::to_string(bytes >> 30) + "GiB");
  };
  add_size("--memory-limit", options->memory_limit, "Resident memory of all its processes");
  add_size("--device-memory", options->device_memory, "Device memory that a process may allocate");
  add_size("--file-limit", options->file_limit, "The largest file that it may write");
  sim->callback([options, words, &status] {
    // CLI11 would take a word like [a,b] for a list, so the program's words come straight from
    // argv.
    const auto dashes = std::ranges::find(words, "--");
    if (dashes == words.end() && !options->command.empty()) {
      throw InputError("put -- before the program: hipguide sim -- " + options->command.front());
    }
    if (dashes != words.end()) options->command.assign(dashes + 1, words.end());
    status = run_sim(*options);
  });
}

void add_manuals(CLI::App& app) {
  const auto shell = std::make_shared<std::string>();
  CLI::App* completion = add_verb(
      app, for_readers, "completion", "Print a shell's completion script",
      {{"source <(hipguide completion bash)", "Complete verbs, options and cases in this shell"}});
  completion->add_option("SHELL", *shell, "The shell")
      ->check(CLI::IsMember({"bash", "zsh", "fish"}))
      ->required();
  completion->callback([&app, shell] { std::cout << manual::completion(describe(app), *shell); });
  add_verb(app, for_readers, "man", "Print the man page",
           {{"hipguide man | man -l -", "Read it without installing it"}})
      ->callback([&app] { std::cout << manual::man_page(describe(app), HIPGUIDE_VERSION); });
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

void add_new(CLI::App& app, int& status) {
  const auto options = std::make_shared<NewOptions>();
  CLI::App* verb =
      add_verb(app, for_contributors, "new", "Start a case",
               {{"hipguide new runtime/my-failure", "Start from a CUDA kernel and its port"},
                {"hipguide new pytorch/my-failure --kind python --from-log train.log",
                 "Start from Python, with the error of a log"}});
  verb->add_option("ID", options->id, "CHAPTER/SLUG")->required();
  verb->add_option("--kind", options->kind, "What fails; a report is what cannot be run here")
      ->check(CLI::IsMember(case_kinds))
      ->capture_default_str();
  verb->add_option("--from-log", options->log, "Take its title and signature from this log")
      ->type_name("FILE")
      ->check(not_empty);
  verb->callback([options, &status] {
    require_checkout("new");
    status = start_case(*options);
  });
}

void add_report(CLI::App& app, int& status) {
  const auto lanes = std::make_shared<Strings>();
  CLI::App* verb =
      add_verb(app, for_contributors, "report", "Print the cases and their stored results as JSON",
               {{"hipguide report --rocm 7", "Print what the site is built from"}});
  verb->add_option("--rocm", *lanes, "Only this major version")
      ->check(CLI::Range(1, 99).description(""));
  verb->callback([lanes, &status] { status = report_cases(*lanes); });
}

void refuse_unknown_verb(CLI::App& app, const std::string& word) {
  Strings verbs;
  for (const CLI::App* verb : app.get_subcommands({})) verbs.push_back(verb->get_name());
  if (word.starts_with('-') || std::ranges::count(verbs, word) != 0) return;
  throw InputError("unknown verb '" + plain_text(word) + "'; did you mean '" +
                   nearest(word, verbs).front() + "'? --help lists them");
}

int dispatch(int argc, char** argv) {
  CLI::App app("Checked examples of what breaks when CUDA code moves to ROCm.", "hipguide");
  app.set_version_flag("--version", "hipguide " HIPGUIDE_VERSION);
  app.formatter(std::make_shared<HelpWithExamples>(
      Examples{{"hipguide explain train.log", "I have an error"},
               {"hipguide doctor --python python3", "I am moving a training job to this machine"},
               {"hipguide scan src/", "I am porting kernels"},
               {"hipguide scan --help", "Each verb has options and examples of its own"}}));
  app.require_subcommand(1);
  int status = exit_success;
  add_doctor(app, status);
  add_explain(app, status);
  add_scan(app, status);
  add_list(app, status);
  add_show(app, status);
  add_run(app, status);
  add_sim(app, {argv, argv + argc}, status);
  add_manuals(app);
  add_check(app, status);
  add_new(app, status);
  add_report(app, status);

  if (argc > 1) refuse_unknown_verb(app, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_success : exit_bad_input;
  }
  return status;
}

}  // namespace
}  // namespace hipguide

int main(int argc, char** argv) {
  try {
    hipguide::StandardOutput output;
    const int status = hipguide::dispatch(argc, argv);
    output.finish();
    return status;
  } catch (const std::exception& error) {
    hipguide::stop_if_interrupted();
    std::cerr << "hipguide: " << error.what() << '\n';
    return hipguide::exit_bad_input;
  }
}
