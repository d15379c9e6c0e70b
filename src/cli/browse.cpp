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

}  // namespace hipguide
