#include "runner/snapshot.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/json.hpp"
#include "runner/software.hpp"

namespace hipguide {
namespace {

constexpr int snapshot_format = 1;
constexpr size_t largest_snapshot = size_t{16} << 20;

std::string path_of(const Case& entry, const std::string& rocm) {
  return entry.folder() + "/evidence/rocm" + rocm + ".json";
}

// That a step needs hardware decides what runs. Why it does is prose.
std::string digest_of(const Case& entry) {
  Strings facts;
  for (Step step : entry.steps) {
    if (!step.hardware.empty()) step.hardware = "hardware";
    facts.push_back(step.name + " " + sources_digest(entry, step));
  }
  return sha256(join(facts, "\n"));
}

// The seal is the hash of the file with an empty seal. It shows an edit; `check --verify` is what
// stops a forgery.
std::string sealed(std::string text) {
  static const RE2 seal(R"(\n "seal": "\w*")");
  RE2::Replace(&text, seal, "\n \"seal\": \"\"");
  RE2::Replace(&text, seal, "\n \"seal\": \"" + sha256(text) + "\"");
  return text;
}

std::string text_from(const Json& lines) {
  std::string text;
  for (const Json& line : lines) text += line.get<std::string>() + "\n";
  return text;
}

Json without_empty_fields(const Json& object) {
  Json kept = Json::object();
  for (const auto& [key, value] : object.items()) {
    const bool is_empty = value.is_string() ? value.get<std::string>().empty() : value.empty();
    if (!is_empty && value != false) kept[key] = value;
  }
  return kept;
}

Json stored_step(const Step& step, const Observation& seen) {
  Json transcript = Json::array();
  for (const CommandRun& run : seen.transcript) {
    Json stored = run;
    stored["output"] = split_lines(run.output);
    transcript.push_back(without_empty_fields(stored));
  }
  const bool needs_hardware = !step.hardware.empty() && seen.skipped == step.hardware;
  return without_empty_fields({{"needs_hardware", needs_hardware},
                               {"skipped", needs_hardware ? "" : seen.skipped},
                               {"ported", split_lines(seen.ported)},
                               {"software", seen.software},
                               {"transcript", transcript}});
}

Observation parse_step(const Case& entry, const Step& step, const Json& whole) {
  const Json& stored = whole.at("steps").at(step.name);
  Observation seen{
      .sources = sources_digest(entry, step),
      .versions = whole.at("toolchain").get<Versions>(),
      .target = "sim",
      .skipped = stored.contains("needs_hardware") ? step.hardware : stored.value("skipped", ""),
      .ported = text_from(stored.value("ported", Json::array())),
      .software = stored.value("software", Strings{})};
  for (Json run : stored.value("transcript", Json::array())) {
    run["output"] = text_from(run.value("output", Json::array()));
    seen.transcript.push_back(run.get<CommandRun>());
  }
  return seen;
}

Snapshot::State parse(const std::string& text, const Case& entry, const std::string& rocm,
                      std::vector<Observation>& steps) {
  using enum Snapshot::State;
  try {
    const Json stored = Json::parse(text);
    if (!stored.contains("seal") || sealed(dump(stored)) != text) return damaged;
    const auto toolchain = stored.at("toolchain").get<Versions>();
    if (stored.at("format") != snapshot_format || stored.at("id") != entry.id ||
        !is_recorded(toolchain) || toolchain.rocm_major() != rocm ||
        stored.at("sources_hash") != digest_of(entry)) {
      return stale;
    }
    for (const Step& step : entry.steps) steps.push_back(parse_step(entry, step, stored));
    return current;
  } catch (const Json::exception&) {
    steps.clear();
    return damaged;
  }
}

}  // namespace

bool is_recorded(const Versions& toolchain) {
  const std::string major = toolchain.rocm_major();
  return toolchain.packager == "Debian" && std::ranges::count(recorded_rocms, major) != 0 &&
         release_name(toolchain).starts_with("ROCm " + major + ".");
}

Problem Snapshot::problem(const Case& entry) const {
  const std::string cause = state == State::missing ? "there is no such record"
                            : state == State::stale
                                ? "this record is not of the case's present files and commands"
                                : "this record was edited by hand, or damaged";
  return {path, 1, cause + "; run: ./guide check --update " + entry.id};
}

Snapshot load_snapshot(const fs::path& root, const Case& entry, const std::string& rocm) {
  Snapshot snapshot{.path = path_of(entry, rocm)};
  if (fs::exists(root / snapshot.path)) {
    snapshot.state =
        parse(read_text(root / snapshot.path, largest_snapshot), entry, rocm, snapshot.steps);
  }
  return snapshot;
}

void save_snapshot(const fs::path& root, const Case& entry, const std::vector<Observation>& steps) {
  const Versions& toolchain = steps.front().versions;
  Json stored{{"format", snapshot_format},
              {"id", entry.id},
              {"seal", ""},
              {"sources_hash", digest_of(entry)},
              {"toolchain", toolchain}};
  for (size_t index = 0; index < steps.size(); ++index) {
    stored["steps"][entry.steps[index].name] = stored_step(entry.steps[index], steps[index]);
  }
  write_file(root / path_of(entry, toolchain.rocm_major()), sealed(dump(stored)));
}

std::vector<Problem> orphan_snapshots(const fs::path& root, const Case& entry) {
  std::vector<Problem> problems;
  std::error_code missing;
  for (const auto& file : fs::directory_iterator(root / entry.folder() / "evidence", missing)) {
    const std::string name = file.path().filename();
    const std::string path = entry.folder() + "/evidence/" + name;
    const auto is_its_own = [&](const std::string& rocm) { return path == path_of(entry, rocm); };
    if (!name.starts_with("rocm") || !name.ends_with(".json")) continue;
    if (entry.steps.empty() || std::ranges::none_of(recorded_rocms, is_its_own)) {
      problems.push_back({path, 1, "no run of this case writes this record; delete it"});
    }
  }
  return problems;
}

}  // namespace hipguide
