#include "scaffold/migrate.hpp"

#include <iostream>

#include "cli/verbs.hpp"
#include "support/error.hpp"

namespace hipguide {

void add_migrate(CLI::App& app, int& status) {
  const auto path = std::make_shared<std::string>();
  CLI::App* verb =
      add_verb(app, for_contributors, "migrate", "Convert stored cases to the current format",
               {{"hipguide migrate snippets/runtime/my-failure", "Convert one case, in place"}});
  verb->add_option("PATH", *path, "The folder of a case, a chapter or a whole tree")
      ->required()
      ->check(not_empty);
  verb->callback([path, &status] {
    const std::vector<fs::path> changed = migrate(*path);
    for (const fs::path& file : changed) {
      std::cout << (fs::exists(file) ? "wrote " : "removed ")
                << plain_text(fs::proximate(file).string()) << '\n';
    }
    if (changed.empty()) std::cout << "Nothing to convert: it is in the current format.\n";
    status = exit_success;
  });
}

}  // namespace hipguide
