#include "scan/report.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "support/invocation.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

namespace hipguide {
namespace {

// A real library has hundreds of kernels with the same flaw.
constexpr size_t most_shown_of_a_binary = 5;

std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

struct Totals {
  size_t findings = 0;
  size_t read = 0;
  size_t suppressed = 0;
  size_t unread = 0;
};

Totals totals_of(const ScanReport& report) {
  Totals totals;
  for (const FileReport& file : report.files) {
    totals.findings += file.findings.size();
    totals.read += file.read;
    totals.suppressed += file.suppressed;
    std::set<std::string_view> members;
    for (const ReadProblem& problem : file.problems) members.insert(problem.member);
    totals.unread += members.size();
  }
  return totals;
}

std::string line_and_column(const Finding& finding) {
  if (finding.line == 0) return "";
  return ":" + std::to_string(finding.line) + ":" + std::to_string(finding.column);
}

std::string message_with_cell(const Finding& finding) {
  if (finding.cell == 0) return finding.message;
  return "cell " + std::to_string(finding.cell) + ", line " + std::to_string(finding.cell_line) +
         ": " + finding.message;
}

struct Tally {
  const Case* entry;
  size_t count;
};

// The commonest case first.
std::vector<Tally> tally(const ScanReport& report) {
  std::map<std::string, Tally> by_id;
  for (const FileReport& file : report.files) {
    for (const Finding& finding : file.findings) {
      ++by_id.try_emplace(finding.entry->id, Tally{finding.entry, 0}).first->second.count;
    }
  }
  std::vector<Tally> tallies;
  tallies.reserve(by_id.size());
  for (const auto& [id, one] : by_id) tallies.push_back(one);
  std::ranges::stable_sort(tallies, std::greater{}, &Tally::count);
  return tallies;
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

std::string file_text(const FileReport& file) {
  std::string text;
  for (const GpuBinary& binary : file.binaries) text += binary_text(file.path, binary);
  std::map<std::string, size_t> in_binary;
  for (const Finding& finding : file.findings) {
    if (finding.line == 0 && ++in_binary[finding.entry->id] > most_shown_of_a_binary) continue;
    text += diagnostic(printable_path(file.path, finding.member) + line_and_column(finding),
                       Style::yellow, "warning",
                       message_with_cell(finding) + " [" + finding.entry->id + "]");
    if (finding.line != 0)
      text += styled(Style::faint, "    " + trim(plain_text(finding.excerpt))) + "\n";
  }
  for (const auto& [id, count] : in_binary) {
    if (count <= most_shown_of_a_binary) continue;
    text += diagnostic(
        printable_path(file.path), Style::cyan, "note",
        std::to_string(count - most_shown_of_a_binary) + " more of " + id + ", which --json lists");
  }
  return text;
}

std::string uri_of(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char letter : path) {
    const auto code = static_cast<uint8_t>(letter);
    if (std::isalnum(code) != 0 || contains("/-._~", {&letter, 1})) {
      uri += letter;
    } else {
      constexpr std::string_view digits = "0123456789ABCDEF";
      uri += {'%', digits[code >> 4], digits[code & 15]};
    }
  }
  return uri;
}

Json sarif_text(const std::string& text) { return {{"text", text}}; }

// In a result's message, brackets would start a link and braces a placeholder.
Json sarif_message(std::string text) {
  for (const std::string_view mark : {"\\", "[", "]"})
    text = replace_all(text, mark, "\\" + std::string(mark));
  return sarif_text(replace_all(replace_all(text, "{", "{{"), "}", "}}"));
}

Json sarif_locations(const std::string& path, const Finding& finding = {}) {
  Json location{{"artifactLocation", {{"uri", uri_of(path)}}}};
  // A member's lines are not the archive's.
  if (finding.line != 0 && finding.member.empty()) {
    location["region"] = {{"startLine", finding.line}, {"startColumn", finding.column}};
  }
  return Json::array({Json{{"physicalLocation", location}}});
}

Json sarif_rule(const Case& entry) {
  Json rule{{"id", entry.id},
            {"shortDescription", sarif_text(entry.title)},
            {"help", sarif_text(entry.fix + " For more, run: hipguide show " + entry.id)}};
  if (entry.url().starts_with("http")) rule["helpUri"] = entry.url();
  return rule;
}

}  // namespace

std::string printable_path(const std::string& path, const std::string& member) {
  std::string text = member.empty() ? path : path + "(" + member + ")";
  std::ranges::replace_if(text, [](uint8_t code) { return std::iscntrl(code) != 0; }, '?');
  return text;
}

std::string as_text(const ScanReport& report) {
  std::string text;
  const auto [findings, read, suppressed, unread] = totals_of(report);
  for (const FileReport& file : report.files) text += file_text(file);
  if (findings != 0) text += "\n";
  for (const auto& [entry, count] : tally(report)) {
    const std::string number = std::to_string(count);
    text += std::string(std::max<size_t>(5, number.size()) - number.size(), ' ') + number + "  " +
            styled(Style::bold, entry->id) + "\n       " + entry->fix + "\n";
  }
  if (findings != 0) text += "\n";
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

std::string as_json(const ScanReport& report) {
  Json findings = Json::array();
  Json binaries = Json::array();
  Json problems = Json::array();
  for (const FileReport& file : report.files) {
    for (const Finding& finding : file.findings) {
      Json& one = findings.emplace_back(Json::object());
      one["file"] = file.path;
      one["line"] = finding.line;
      one["column"] = finding.column;
      one["id"] = finding.entry->id;
      one["message"] = finding.message;
      one["url"] = finding.entry->url();
      if (!finding.member.empty()) one["member"] = finding.member;
      if (finding.cell != 0) {
        one["cell"] = finding.cell;
        one["cell_line"] = finding.cell_line;
      }
    }
    for (const GpuBinary& binary : file.binaries) {
      binaries.push_back({{"file", file.path},
                          {"member", binary.member},
                          {"targets", binary.targets},
                          {"gfx942", binary.runs_on_gfx942},
                          {"notes", binary.notes},
                          {"damage", binary.damage}});
    }
    for (const ReadProblem& problem : file.problems) {
      problems.push_back({{"file", file.path}, {"message", problem.message()}});
      if (!problem.member.empty()) problems.back()["member"] = problem.member;
    }
  }
  const Totals totals = totals_of(report);
  return dump({{"findings", std::move(findings)},
               {"binaries", std::move(binaries)},
               {"problems", std::move(problems)},
               {"files", totals.read},
               {"unread", totals.unread},
               {"ignored", report.ignored},
               {"suppressed", totals.suppressed}});
}

std::string as_sarif(const ScanReport& report) {
  Json rules = Json::array();
  std::map<const Case*, size_t> rule_index;
  for (const Tally& one : tally(report)) {
    rule_index[one.entry] = rules.size();
    rules.push_back(sarif_rule(*one.entry));
  }
  Json results = Json::array();
  Json notifications = Json::array();
  for (const FileReport& file : report.files) {
    for (const Finding& finding : file.findings) {
      const std::string member =
          finding.member.empty() ? "" : finding.member + line_and_column(finding) + ": ";
      results.push_back({{"ruleId", finding.entry->id},
                         {"ruleIndex", rule_index[finding.entry]},
                         {"level", "warning"},
                         {"message", sarif_message(member + message_with_cell(finding))},
                         {"locations", sarif_locations(file.path, finding)}});
    }
    for (const ReadProblem& problem : file.problems) {
      notifications.push_back({{"level", "error"},
                               {"message", sarif_message(problem.message())},
                               {"locations", sarif_locations(file.path)}});
    }
  }
  const Json invocation{{"executionSuccessful", notifications.empty()},
                        {"toolExecutionNotifications", notifications}};
  Json run{{"tool", {{"driver", {{"name", "hipguide"}, {"rules", rules}}}}},
           {"columnKind", "unicodeCodePoints"},
           {"invocations", Json::array({invocation})},
           {"results", std::move(results)}};
  return dump({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
               {"version", "2.1.0"},
               {"runs", Json::array({std::move(run)})}});
}

}  // namespace hipguide
