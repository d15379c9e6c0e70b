#include "cli/verbs.hpp"

#include <iostream>

#include "catalog/catalog.hpp"
#include "support/error.hpp"

namespace hipguide {

std::string HelpWithExamples::make_help(const CLI::App* app, std::string name,
                                        CLI::AppFormatMode mode) const {
  std::string text = trim(Formatter::make_help(app, std::move(name), mode)) + "\n\nExamples:\n";
  for (const auto& [command, purpose] : examples) {
    text += join({"  ", command, "\n      ", purpose, "\n"}, "");
  }
  return app->get_parent() != nullptr ? text
                                      : text + "\nExit status: " + manual::exit_statuses + "\n";
}

CLI::App* add_verb(CLI::App& app, const char* group, const char* name, const char* help,
                   Examples examples) {
  return app.add_subcommand(name, help)
      ->group(group)
      ->formatter(std::make_shared<HelpWithExamples>(std::move(examples)));
}

std::string not_empty(const std::string& value) { return value.empty() ? "is empty" : ""; }

void warn(const std::string& message) {
  if (!message.empty()) std::cerr << "hipguide: " << message << '\n';
}

void require_checkout(const std::string& verb) {
  if (!Catalog::locate().is_installed()) return;
  throw InputError("this is an installed copy, and " + verb +
                   " works on a checkout. In a clone of the guide, run: ./guide " + verb);
}

}  // namespace hipguide
