// The man page and shell completion. Both are drawn from the parser's own definitions, which
// cli/manuals.cpp copies into these structs.
#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace hipguide::manual {

struct Example {
  std::string command;
  std::string purpose;
};

struct Option {
  Strings names;      // With their dashes. A positional argument has none.
  std::string value;  // Such as FILE or ID, which decides how it is completed. Empty for a flag.
  Strings choices;
  std::string help;
  std::string default_value;
  bool required = false;
  bool repeats = false;
};

struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::vector<Example> examples;
  std::vector<Command> verbs;
};

inline constexpr const char* exit_statuses =
    "0 for success, 1 for a finding, 2 for bad usage or input.";

std::string man_page(const Command& program, const std::string& version);

// `shell` is bash, zsh or fish.
std::string completion(const Command& program, const std::string& shell);

}  // namespace hipguide::manual
