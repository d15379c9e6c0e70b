// The verbs that only read the catalog: list and report.
#include <algorithm>
#include <iomanip>
#include <iostream>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "support/error.hpp"

namespace hipguide {
namespace {

std::vector<Review> review_all(const Catalog& catalog, const std::vector<Case>& cases,
                               Strings lanes) {
  if (lanes.empty()) lanes = ResultStore::lanes_in(catalog.root());
  std::vector<Review> reviews;
  reviews.reserve(cases.size());
  for (const Case& entry : cases) reviews.push_back(review_stored(catalog.root(), entry, lanes));
  return reviews;
}

}  // namespace

int list_cases(const Strings& names, bool json) {
  const Catalog catalog = Catalog::locate();
  const std::vector<Case> cases = catalog.select(names);
  if (json) {
    std::cout << list_json(cases, review_all(catalog, cases, {}));
    return exit_success;
  }
  size_t width = 0;
  for (const Case& entry : cases) width = std::max(width, entry.id.size());
  for (const Case& entry : cases) {
    std::cout << std::left << std::setw(static_cast<int>(width) + 2) << entry.id
              << plain_text(entry.title) << '\n';
  }
  return exit_success;
}

int report_cases(const Strings& lanes) {
  const Catalog catalog = Catalog::locate();
  const std::vector<Case> cases = catalog.select({});
  std::cout << report_json(cases, review_all(catalog, cases, lanes));
  return exit_success;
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

void add_report(CLI::App& app, int& status) {
  const auto lanes = std::make_shared<Strings>();
  CLI::App* verb =
      add_verb(app, for_contributors, "report", "Print the cases and their stored results as JSON",
               {{"hipguide report --rocm 7", "Print what the site is built from"}});
  verb->add_option("--rocm", *lanes, "Only this major version")
      ->check(CLI::Range(1, 99).description(""));
  verb->callback([lanes, &status] { status = report_cases(*lanes); });
}

}  // namespace hipguide
