#include <array>
#include <utility>

#include "cli/manual/manual.hpp"

namespace hipguide::manual {
namespace {

constexpr std::array variables{
    std::pair{"HIPGUIDE_ROOT", "A checkout, whose cases are used in place of the installed ones."},
    std::pair{"HIPGUIDE_SITE_URL", "The address of the guide's site, for links to its pages."},
    std::pair{"NO_COLOR", "Unless it is empty, nothing is printed in colour."},
    std::pair{"ROCM_PATH", "Where ROCm is installed. Default: /opt/rocm."},
    std::pair{"TMPDIR", "Where run builds its programs, and sim stages its machine."}};

std::string escaped(const std::string& text) {
  return replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string bold(const std::string& text) { return "\\fB" + escaped(text) + "\\fR"; }

// A line that starts with a dot would be a request.
std::string sentence(const std::string& text) {
  return "\\&" + escaped(text) + (text.ends_with('.') ? "\n" : ".\n");
}

std::string value_of(const Option& option) {
  const std::string value = option.choices.empty() ? option.value : join(option.choices, "|");
  return "\\fI" + escaped(value) + "\\fR" + (option.repeats ? "..." : "");
}

std::string synopsis_of(const Command& verb) {
  std::string text = bold("hipguide " + verb.name) + " [\\fIOPTION\\fR...]";
  for (const Option& option : verb.options) {
    if (!option.names.empty()) continue;
    if (option.value == "PROGRAM") text += " " + bold("--");
    text += option.required ? " " + value_of(option) : " [" + value_of(option) + "]";
  }
  return text + "\n";
}

std::string options_of(const Command& command) {
  std::string text;
  for (const Option& option : command.options) {
    Strings words;
    if (!option.names.empty()) words.push_back(bold(join(option.names, ", ")));
    if (!option.value.empty()) words.push_back(value_of(option));
    text += ".TP\n" + join(words, " ") + "\n" + sentence(option.help);
    if (!option.default_value.empty()) text += sentence("Default: " + option.default_value);
  }
  return text;
}

std::string examples_of(const Command& command) {
  std::string text;
  for (const Example& example : command.examples) {
    text += ".TP\n$ " + bold(example.command) + "\n" + sentence(example.purpose);
  }
  return text;
}

}  // namespace

std::string man_page(const Command& program, const std::string& version) {
  std::string page = R"(.TH HIPGUIDE 1 "" "hipguide )" + version + "\"\n.nh\n.ad l\n";
  page += ".SH NAME\nhipguide \\- " + escaped(program.help) + "\n.SH SYNOPSIS\n.nf\n";
  for (const Command& verb : program.verbs) page += synopsis_of(verb);
  page += ".fi\n.SH OPTIONS\n" + options_of(program) + ".SH VERBS\n";
  for (const Command& verb : program.verbs) {
    page += ".SS " + verb.name + "\n" + sentence(verb.help) + options_of(verb) + examples_of(verb);
  }
  page += ".SH ENVIRONMENT\n";
  for (const auto& [name, meaning] : variables) {
    page += ".TP\n" + bold(name) + "\n" + sentence(meaning);
  }
  return page + ".SH EXIT STATUS\n" + sentence(exit_statuses) +
         sentence("sim exits as its program does");
}

}  // namespace hipguide::manual
