#include "cli/commands.hpp"

#include <iostream>

#include "catalog/changes.hpp"

namespace hipguide {

bool keep_changed(Strings& names, bool quiet) {
  names = changed_cases(Catalog::locate(), names);
  if (names.empty() && !quiet) std::cerr << "No case differs from the main branch.\n";
  return !names.empty();
}

void add_runner_options(CLI::App& verb, RunnerOptions& options, const Strings& targets) {
  verb.add_flag("--json", options.json, "Print the results as JSON");
  verb.add_option("--target", options.target, "Where device code runs")
      ->check(CLI::IsMember(targets))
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

}  // namespace hipguide
