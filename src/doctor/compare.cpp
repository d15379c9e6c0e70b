#include "doctor/compare.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <iostream>
#include <set>

#include "doctor/stored_report.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace hipguide::doctor {
namespace {

constexpr size_t largest_input = size_t{256} << 20;
constexpr const char* absent = "(absent)";

struct Cluster {
  std::vector<Report> reports;
  Strings files;  // Where each report came from.
  Strings unreadable;
};

std::string read_standard_input() {
  std::string bytes;
  std::array<char, 65536> block{};
  while (std::cin.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), std::cin.gcount());
    if (bytes.size() > largest_input) throw InputError("standard input is larger than 256 MiB");
  }
  return decode_text(bytes);
}

void add_file(Cluster& cluster, const fs::path& path) {
  const std::string text = path == "-" ? read_standard_input() : read_text(path, largest_input);
  // A node that hung or died leaves an empty file.
  if (trim(text).empty()) {
    cluster.reports.push_back(
        {.node = printable(path.stem().string()),
         .checks = {{Layer::devices, "report", fail("the node wrote nothing", {})}}});
    return;
  }
  StoredReports stored = parse_reports(text);
  for (Report& report : stored.reports) {
    if (report.node.empty()) report.node = printable(path.stem().string());
    cluster.reports.push_back(std::move(report));
  }
  for (const std::string& loss : stored.losses) {
    cluster.unreadable.push_back(printable(path.string() + ": " + loss));
  }
}

void add_path(Cluster& cluster, const fs::path& path, bool follows_links) {
  try {
    if (fs::is_directory(follows_links ? fs::status(path) : fs::symlink_status(path))) {
      const std::set<fs::path> entries{fs::directory_iterator(path), fs::directory_iterator()};
      for (const fs::path& entry : entries) {
        if (!entry.filename().string().starts_with('.')) add_path(cluster, entry, false);
      }
      if (entries.empty()) throw InputError(path.string() + ": the folder is empty");
    } else {
      add_file(cluster, path);
    }
  } catch (const InputError& error) {
    cluster.unreadable.push_back(printable(error.what()));
  } catch (const fs::filesystem_error& error) {
    cluster.unreadable.push_back(printable(path.string() + ": " + error.code().message()));
  }
  cluster.files.resize(cluster.reports.size(), printable(path.filename().string()));
}

// Containers often share one host name.
void tell_nodes_apart(Cluster& cluster) {
  for (const bool by_file : {true, false}) {
    std::map<std::string, size_t> uses;
    for (const Report& report : cluster.reports) ++uses[report.node];
    std::map<std::string, size_t> seen;
    for (size_t index = 0; index < cluster.reports.size(); ++index) {
      std::string& node = cluster.reports[index].node;
      if (uses[node] == 1) continue;
      node += by_file ? " (" + cluster.files[index] + ")" : " #" + std::to_string(++seen[node]);
    }
  }
}

Cluster read_cluster(const Strings& paths) {
  Cluster cluster;
  for (const std::string& path : paths) add_path(cluster, path, true);
  tell_nodes_apart(cluster);
  return cluster;
}

struct Observation {
  std::string value;
  std::string detail;
};

std::map<std::string, Observation> observations_of(const Report& report) {
  std::map<std::string, Observation> observations;
  for (const auto& [name, value] : report.facts) observations[name] = {value, ""};
  for (const auto& [layer, name, finding] : report.checks) {
    if (finding.status == Status::blocked) continue;
    Observation& observation = observations["check " + name];
    if (observation.value != "fail") observation = {name_of(finding.status), finding.detail};
  }
  return observations;
}

// The nodes that gave each value of one fact or check.
using Groups = std::map<std::string, Difference>;

std::map<std::string, Groups> group_nodes(const std::vector<Report>& reports) {
  std::vector<std::map<std::string, Observation>> observed;
  std::map<std::string, Groups> topics;
  for (const Report& report : reports) {
    for (const auto& entry : observed.emplace_back(observations_of(report))) topics[entry.first];
  }
  for (size_t index = 0; index < reports.size(); ++index) {
    // What a broken node never got to is no further difference.
    const bool is_broken = reports[index].verdict() == Status::fail;
    for (auto& [what, groups] : topics) {
      const auto found = observed[index].find(what);
      const bool is_absent = found == observed[index].end();
      if (is_absent && is_broken) continue;
      const auto [value, detail] = is_absent ? Observation{absent, ""} : found->second;
      Difference& group = groups.try_emplace(value, what, value, "", detail).first->second;
      group.nodes.push_back(reports[index].node);
    }
  }
  return topics;
}

// Rarest first. A failure is listed even if most nodes share it.
std::vector<Difference> find_differences(const std::vector<Report>& reports) {
  std::vector<Difference> differences;
  for (auto& [what, groups] : group_nodes(reports)) {
    const auto size_of = [](const auto& group) { return group.second.nodes.size(); };
    const auto largest = std::ranges::max_element(groups, {}, size_of);
    const bool is_tie = std::ranges::count(groups, size_of(*largest), size_of) > 1;
    std::string usual = is_tie ? "" : largest->first;
    const bool is_check = what.starts_with("check ");
    if (is_check && groups.contains("ok") && (is_tie || usual == "fail")) usual = "ok";
    for (auto& [value, group] : groups) {
      if (value == usual && !(is_check && value == "fail")) continue;
      if (is_check && value == absent) continue;  // The facts say why it does not apply.
      group.usual = value == usual ? "" : usual;
      differences.push_back(group);
    }
  }
  std::ranges::stable_sort(differences, {}, [](const auto& entry) { return entry.nodes.size(); });
  return differences;
}

}  // namespace

Comparison compare_reports(const Strings& paths) {
  const Cluster cluster = read_cluster(paths);
  Comparison comparison{.reports = cluster.reports.size(),
                        .differences = find_differences(cluster.reports),
                        .unreadable = cluster.unreadable};
  for (const Difference& difference : comparison.differences) {
    comparison.odd_nodes.insert(difference.nodes.begin(), difference.nodes.end());
  }
  return comparison;
}

std::string as_text(const Comparison& comparison) {
  std::string text;
  for (const auto& [what, value, usual, detail, names] : comparison.differences) {
    text += std::format("{}: {} is {}{}{}\n", listed(names, 20), what, value,
                        usual.empty() ? "" : ", not " + usual, detail.empty() ? "" : ": " + detail);
  }
  text += std::format("Odd nodes: {} of {}.\n", comparison.odd_nodes.size(), comparison.reports);
  if (comparison.unreadable.empty()) return text;
  return text + std::format("Unreadable: {}.\n", comparison.unreadable.size());
}

std::string as_json(const Comparison& comparison) {
  Json entries = Json::array();
  for (const auto& [what, value, usual, detail, nodes] : comparison.differences) {
    entries.push_back(
        {{"what", what}, {"value", value}, {"usual", usual}, {"detail", detail}, {"nodes", nodes}});
  }
  return dump({{"format", report_format},
               {"reports", comparison.reports},
               {"odd_nodes", comparison.odd_nodes},
               {"differences", entries},
               {"unreadable", comparison.unreadable}});
}

}  // namespace hipguide::doctor
