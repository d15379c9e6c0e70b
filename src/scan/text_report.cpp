// The report for a person: a plan, the dependencies, then the places.
#include <algorithm>

#include "scan/project.hpp"
#include "scan/report.hpp"
#include "support/invocation.hpp"
#include "support/terminal.hpp"

namespace hipguide {
namespace {

constexpr size_t most_shown_of_a_case = 3;
constexpr size_t most_files_folded = 4;
constexpr size_t most_lines_folded = 8;
constexpr size_t most_names_shown = 4;
// A real library has hundreds of kernels with the same flaw.
constexpr size_t most_shown_of_a_binary = 5;

std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string diagnostic(const std::string& place, Style style, const std::string& level,
                       const std::string& message) {
  return styled(Style::bold, place + ":") + " " + styled(style, level + ":") + " " + message + "\n";
}

std::string binary_text(const std::string& path, const GpuBinary& binary) {
  const std::string place = printable_path(path, binary.member);
  std::string text;
  if (!binary.targets.empty()) {
    text =
        diagnostic(place, Style::cyan, "note",
                   "built for " + join(binary.targets, ", ") +
                       (binary.runs_on_gfx942 ? "; runs on gfx942" : "; does not run on gfx942"));
  }
  for (const std::string& note : binary.notes) text += diagnostic(place, Style::cyan, "note", note);
  return text;
}

std::string finding_text(const FileReport& file, const Finding& finding) {
  std::string text = diagnostic(
      printable_path(file.path, finding.member) + line_and_column(finding), Style::yellow,
      "warning", plain_text(message_with_cell(finding)) + " [" + finding.entry->id + "]");
  if (finding.line == 0) return text;
  return text + styled(Style::faint, "    " + trim(plain_text(finding.excerpt))) + "\n";
}

std::string binaries_text(const FileReport& file) {
  std::string text;
  for (const GpuBinary& binary : file.binaries) text += binary_text(file.path, binary);
  std::map<std::string, size_t> in_binary;
  for (const Finding& finding : file.findings) {
    if (finding.line != 0 || ++in_binary[finding.entry->id] > most_shown_of_a_binary) continue;
    text += finding_text(file, finding);
  }
  for (const auto& [id, count] : in_binary) {
    if (count <= most_shown_of_a_binary) continue;
    text += diagnostic(
        printable_path(file.path), Style::cyan, "note",
        std::to_string(count - most_shown_of_a_binary) + " more of " + id + ", which --json lists");
  }
  return text;
}

struct Place {
  const FileReport* file;
  const Finding* finding;
};

// The findings of one case, hazard or package, with those in tests last.
struct Group {
  std::vector<Place> places;

  const Finding& first() const { return *places.front().finding; }
};

// By impact, then the commonest first.
std::vector<Group> groups_of(const ScanReport& report) {
  std::vector<Group> groups;
  std::map<const Case*, size_t> indexes;
  for (const bool tests : {false, true}) {
    for (const FileReport& file : report.files) {
      if (file.findings.empty() || is_test_path(file.path) != tests) continue;
      for (const Finding& finding : file.findings) {
        const auto [index, is_new] = indexes.try_emplace(finding.entry, groups.size());
        if (is_new) groups.emplace_back();
        groups[index->second].places.push_back({&file, &finding});
      }
    }
  }
  std::ranges::stable_sort(groups, {}, [](const Group& group) {
    return std::pair(group.first().impact, -std::ssize(group.places));
  });
  return groups;
}

std::string step(size_t count, const std::string& name, const std::string& fix) {
  const std::string number = std::to_string(count);
  return std::string(std::max<size_t>(5, number.size()) - number.size(), ' ') + number + "  " +
         styled(Style::bold, name) + "\n       " + fix + "\n";
}

std::string plan_text(const std::vector<Group>& groups) {
  static constexpr std::array headings{
      "Blocks the job:", "Gives wrong results, with no error:", "Is only slow, or has no effect:"};
  std::array<std::string, headings.size()> steps;
  size_t mentions = 0;
  for (const Group& group : groups) {
    const Case& entry = *group.first().entry;
    if (group.first().mention) {
      mentions += group.places.size();
      continue;
    }
    steps.at(static_cast<size_t>(group.first().impact)) += step(
        group.places.size(),
        entry.id + (entry.id.starts_with(component_prefix) ? ": " + entry.title : ""), entry.fix);
  }
  if (mentions != 0) {
    steps[0].insert(
        0, step(mentions, "dependencies",
                "At the lines listed below, install the ROCm build, or replace what has none."));
  }
  std::string text;
  for (size_t at = 0; at < steps.size(); ++at) {
    if (steps.at(at).empty()) continue;
    text += styled(Style::bold, headings.at(at)) + "\n" + steps.at(at) + "\n";
  }
  return text;
}

// "a.py:3,9; b.py:4; 7 more files"
std::string folded(const std::vector<Place>& places) {
  std::vector<std::pair<std::string, Strings>> files;
  for (const auto& [file, finding] : places) {
    const std::string path = printable_path(file->path, finding->member);
    if (files.empty() || files.back().first != path) files.emplace_back(path, Strings{});
    Strings& lines = files.back().second;
    if (lines.size() > most_lines_folded) continue;
    lines.push_back(lines.size() < most_lines_folded ? std::to_string(finding->line) : "...");
  }
  Strings parts;
  for (const auto& [path, lines] : files) {
    if (parts.size() == most_files_folded) {
      parts.push_back(counted(files.size() - most_files_folded, "more file"));
      break;
    }
    parts.push_back(path + ":" + join(lines, ","));
  }
  return join(parts, "; ");
}

std::string dependency_text(const DependencyUse& use, const std::vector<Group>& groups) {
  Strings names = use.names;
  if (names.size() > most_names_shown) {
    names.resize(most_names_shown);
    names.push_back(std::to_string(use.names.size() - most_names_shown) + " more");
  }
  const auto group = std::ranges::find(groups, use.entry.get(),
                                       [](const Group& one) { return one.first().entry; });
  const std::string places =
      group == groups.end() ? printable_path(use.file, use.member) + ":" + std::to_string(use.line)
                            : folded(group->places);
  return "  " + styled(Style::bold, join(names, ", ")) + ": " + in_words(*use.dependency.package) +
         (use.handled ? ", and is optional or already chosen for ROCm (" : " (") + places + ") [" +
         use.entry->id + "]\n       " + use.entry->fix + "\n";
}

std::string dependencies_text(const ScanReport& report, const std::vector<Group>& groups) {
  if (report.dependencies.empty()) return "";
  std::string needed;
  std::string optional;
  Strings working;
  Strings working_after;
  std::set<std::string> named;  // What is imported as it is may still need another build.
  for (const DependencyUse& use : report.dependencies) {
    const bool works = use.dependency.package->verdict == Portability::works;
    if (!works) (use.handled ? optional : needed) += dependency_text(use, groups);
    const bool is_in_plan = std::ranges::any_of(groups, [&](const Group& group) {
      return group.first().entry->id == use.entry->id && group.first().impact == Impact::blocks;
    });
    for (const std::string& name : use.names) {
      if (named.insert(name).second && works)
        (is_in_plan ? working_after : working).push_back(name);
    }
  }
  const auto list = [](const std::string& heading, const Strings& names) {
    return names.empty() ? "" : "  " + heading + ": " + join(names, ", ") + "\n";
  };
  return styled(Style::bold, "Dependencies:") + "\n" + needed + optional +
         list("Work after the changes above", working_after) + list("Work as they are", working) +
         "\n";
}

// The list of dependencies stands for their findings.
std::string places_text(const Group& group, bool all) {
  if (group.first().mention && !all) return "";
  std::string text;
  std::vector<Place> rest;
  std::set<std::string_view> messages;
  const bool folds = !all && group.places.size() > most_shown_of_a_case;
  for (const Place& place : group.places) {
    if (place.finding->line == 0) continue;
    if (!folds || (messages.size() < most_shown_of_a_case &&
                   messages.insert(place.finding->message).second)) {
      text += finding_text(*place.file, *place.finding);
    } else {
      rest.push_back(place);
    }
  }
  if (rest.empty()) return text;
  return text + "  " + std::to_string(rest.size()) + " more, which --all prints: " + folded(rest) +
         "\n";
}

}  // namespace

std::string as_text(const ScanReport& report, bool all) {
  std::string text;
  const auto [findings, read, suppressed, unread] = totals_of(report);
  const std::vector<Group> groups = groups_of(report);
  text += plan_text(groups) + dependencies_text(report, groups);
  std::string places;
  for (const FileReport& file : report.files) places += binaries_text(file);
  for (const Group& group : groups) places += places_text(group, all);
  text += places + (findings == 0 || places.empty() ? "" : "\n");
  if (unread != 0) text += styled(Style::bold, "Not read in full:") + "\n";
  for (const FileReport& file : report.files) {
    for (const ReadProblem& problem : file.problems) {
      text += "  " + printable_path(file.path, problem.member) + ": " + problem.cause + "\n";
    }
  }
  if (unread != 0) text += "\n";
  text += counted(findings, "finding") + " in " + counted(read, "file") + " read";
  if (suppressed != 0) text += "; " + std::to_string(suppressed) + " suppressed";
  if (report.ignored != 0) text += "; " + counted(report.ignored, "path") + " ignored";
  if (unread != 0) text += "; " + std::to_string(unread) + " not read in full";
  return text + (findings == 0 ? ".\n" : ". For a case's page, run: " + command_for("show ID\n"));
}

}  // namespace hipguide
