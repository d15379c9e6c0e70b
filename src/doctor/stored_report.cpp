#include "doctor/stored_report.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <format>
#include <set>

#include "doctor/report_finder.hpp"
#include "support/error.hpp"
#include "support/json.hpp"

namespace hipguide::doctor {
namespace {

template <typename Enum, typename Names>
Enum named(const Names& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw InputError("unknown value '" + printable(name, 40) + "'");
  return static_cast<Enum>(found - names.begin());
}

Report from_json(const Json& stored) try {
  if (stored.is_discarded()) throw InputError("the report is not valid JSON");
  if (stored.value("format", 0) != report_format) {
    throw InputError("this hipguide reads reports of format " + std::to_string(report_format));
  }
  Report report{.node = printable(stored.value("node", ""))};
  for (const auto& [name, value] : stored.value("facts", Facts{})) {
    report.facts[printable(name)] = printable(value);
  }
  for (const Json& check : stored.at("checks")) {
    report.checks.push_back({.layer = Layer::devices,
                             .name = printable(check.at("name").get<std::string>()),
                             .finding = {named<Status>(status_names, check.at("status")),
                                         printable(check.value("detail", ""))}});
  }
  if (report.checks.empty()) throw InputError("the report has no checks");
  if (stored.value("verdict", "") == "fail" && report.verdict() != Status::fail) {
    report.checks.push_back({Layer::devices, "report", fail("its verdict is fail", {})});
  }
  return report;
} catch (const Json::exception&) {
  throw InputError("a field of the report is missing or has the wrong type");
}

// Nodes of which the log holds only their launcher's complaint, or other output under their label.
void note_silent_nodes(const Strings& lines, std::set<std::string> labels, StoredReports& stored) {
  static const RE2 complaint(
      R"(^(?:srun: error|pdsh@\S+|clush): (\S+): (?:tasks? [\d,-]+: |ssh |exited |connect|command ))",
      RE2::Latin1);
  static const RE2 own_status(R"(exit code 1$)", RE2::Latin1);
  const auto shape_of = [](std::string label) {
    static const RE2 number(R"(\d+)");
    return RE2::GlobalReplace(&label, number, "0") > 0 ? label : "";
  };
  std::set<std::string> shapes;
  for (const std::string& label : labels) shapes.insert(shape_of(label));
  shapes.erase("");
  // doctor itself exits with 1 where it has found something.
  auto findings = std::ranges::count_if(
      stored.reports, [](const Report& report) { return report.verdict() != Status::ok; });
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string& line = lines[index];
    if (RE2::PartialMatch(line, complaint)) {
      if (RE2::PartialMatch(line, own_status) && findings-- > 0) continue;
    } else if (const std::string label = shapes.empty() ? "" : label_of(line);
               !shapes.contains(shape_of(label)) || !labels.insert(label).second) {
      continue;
    }
    stored.losses.push_back(std::format("line {} is of a node that failed or gave no report: {}",
                                        index + 1, printable(line, 200)));
  }
}

}  // namespace

// On one line, so that the logs of many nodes can be merged and still be read.
std::string as_json(const Report& report) {
  Json checks = Json::array();
  for (const auto& [layer, name, finding] : report.checks) {
    checks.push_back({{"layer", static_cast<int>(layer) + 1},
                      {"name", name},
                      {"status", name_of(finding.status)},
                      {"detail", finding.detail},
                      {"fault", name_of(finding.remedy.fault)},
                      {"fix", finding.remedy.fix},
                      {"id", finding.remedy.id}});
  }
  const Json stored{{"format", report_format}, {"verdict", name_of(report.verdict())},
                    {"node", report.node},     {"staged", report.staged},
                    {"facts", report.facts},   {"not_checked", report.not_checked},
                    {"checks", checks}};
  return stored.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

StoredReports parse_reports(const std::string& text) {
  // Files that were joined with cat keep their byte-order marks, and a chat hardens spaces.
  const Strings lines =
      split_lines(replace_all(replace_all(plain_text(text), "\uFEFF", ""), "\u00A0", " "));
  StoredReports stored;
  std::set<std::string> labels;
  for (const auto& [line, label, json, damage] : find_reports(lines)) {
    labels.insert(label);
    const std::string place =
        "line " + std::to_string(line) + (label.empty() ? "" : " (" + label + ")");
    if (!damage.empty()) {
      stored.losses.push_back(join({place, damage}, " "));
      continue;
    }
    try {
      stored.reports.push_back(from_json(Json::parse(json, nullptr, false)));
    } catch (const InputError& error) {
      stored.losses.push_back(place + ": " + error.what());
    }
  }
  note_silent_nodes(lines, labels, stored);
  if (stored.reports.empty() && stored.losses.empty()) {
    stored.losses.emplace_back("it holds no output of `hipguide doctor --json`");
  }
  return stored;
}

}  // namespace hipguide::doctor
