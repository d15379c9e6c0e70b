// doctor's checks of the machine's files and variables. An input looks like sysfs.txt.
#include <algorithm>
#include <fstream>
#include <map>

#include "doctor/machine.hpp"
#include "doctor/stored_report.hpp"
#include "harness.hpp"
#include "hipguide/sim/staging.hpp"

using namespace hipguide;
using namespace hipguide::doctor;

namespace {

using Contents = std::map<std::string, std::string>;

// Each line "== NAME" starts a file or a variable.
Contents contents_of(std::string_view text) {
  Contents contents;
  std::string name;
  for (const std::string& line : split_lines(text)) {
    if (line.starts_with("== ")) {
      name = line.substr(3);
      contents[name];
    } else {
      contents[name] += line + "\n";
    }
  }
  return contents;
}

// Only the names in sysfs.txt are ever set, so an input cannot write outside `root`.
void stage(const fs::path& root, const Contents& wanted) {
  static const Contents known = contents_of(read_text("tests/fuzz/sysfs.txt"));
  static std::map<std::string, std::optional<std::string>> staged;
  for (const auto& [name, example] : known) {
    const auto text = wanted.contains(name) ? std::optional(wanted.at(name)) : std::nullopt;
    if (staged.contains(name) && staged[name] == text) continue;
    staged[name] = text;
    if (!name.starts_with('/')) {
      text ? setenv(name.c_str(), trim(*text).c_str(), 1) : unsetenv(name.c_str());
      continue;
    }
    const fs::path file = root.string() + name;
    fs::create_directories(file.parent_path());
    fs::remove(file);
    if (!text) continue;
    if (file.filename() == "driver") {
      fs::create_symlink("drivers/" + trim(*text).substr(0, 100), file);
    } else {
      std::ofstream(file) << *text;
    }
  }
}

Report examine() {
  // These ask the running kernel, and parse nothing.
  static const Strings left_out{"kfd", "render-nodes", "numa-calls", "shared-memory"};
  Machine machine;
  machine.topology = read_topology(machine.system);
  machine.usable = machine.topology.gpus;
  Report report{.node = "node"};
  for (const auto rules : {device_rules, target_rules, environment_rules, readiness_rules}) {
    for (const Rule& rule : rules()) {
      if (std::ranges::count(left_out, rule.name) != 0) continue;
      const Outcome outcome = rule.run(machine);
      if (!outcome) continue;
      report.checks.push_back({Layer{}, rule.name, *outcome});
      if (outcome->status == Status::fail) return report;
    }
  }
  report.facts = machine.facts;
  return report;
}

}  // namespace

void try_input(std::string_view input) {
  static const TemporaryFolder root;
  setenv(sim::sysroot_variable, root.path().c_str(), 1);
  stage(root.path(), contents_of(input));
  const Report report = examine();
  require(!as_text(report, false).empty(), "there is always a report");
  require(parse_reports(as_json(report)).reports.at(0).verdict() == report.verdict(),
          "--compare reads what --json writes");
}
