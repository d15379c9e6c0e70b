#include <iostream>

#include "catalog/case.hpp"
#include "cli/verbs.hpp"
#include "scaffold/scaffold.hpp"
#include "support/error.hpp"

namespace hipguide {
namespace {

void print_next_steps(const std::string& id, const StartedCase& started) {
  for (const std::string& file : started.files) std::cout << file << '\n';
  if (started.error) {
    warn(started.error->warning);
    std::cout << "\nThe title, signature and quote come from this line. See that it is the right "
                 "one, and holds nothing private.\nTo choose another, give --from-log that line "
                 "alone.\n  "
              << started.error->quote << '\n';
  }
  std::cout << "\nRewrite each line that says " << placeholder << ", then run: ./guide check " << id
            << '\n';
  if (!started.missing_introduction.empty()) {
    std::cout << "This starts a new chapter, which also needs " << started.missing_introduction
              << ".\n";
  }
}

}  // namespace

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
    print_next_steps(options->id, start_case(*options));
    status = exit_success;
  });
}

}  // namespace hipguide
