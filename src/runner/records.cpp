#include "runner/records.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <set>

#include "runner/gpu.hpp"
#include "runner/json.hpp"
#include "support/error.hpp"

namespace hipguide {
namespace {

constexpr int record_format = 1;
constexpr size_t largest_record = size_t{16} << 20;

Record parse_record(const Json& stored) {
  const auto text = [&](const char* key) { return stored.at(key).get<std::string>(); };
  Record record{.id = text("id"),
                .variant = text("variant"),
                .target = text("target"),
                .evidence = text("evidence"),
                .ok = stored.at("ok").get<bool>(),
                .gpu = text("gpu"),
                .versions = {.runtime = text("runtime"),
                             .compiler = text("compiler"),
                             .packager = text("packager")},
                .date = text("date")};
  stored.at("files").get_to(record.files);
  stored.at("commands").get_to(record.commands);
  if (record.target == "mi300x") {
    stored.get_to(record.versions);
    record.driver = text("driver");
    record.sources = text("sources_hash");
  }
  return record;
}

// Empty for a record that a case may hold.
std::string why_inadmissible(const Record& record) {
  if (record.files.empty()) return "the record covers no file";
  if (record.target == "nvidia") {
    return record.evidence == "nvidia" || record.evidence == "compiled"
               ? ""
               : "a run on NVIDIA cannot be '" + plain_text(record.evidence) + "' evidence";
  }
  const bool names_simulator = shows_simulator(record.gpu + text_of(record.commands));
  if (record.target != "mi300x" || record.evidence != "mi300x" || names_simulator) {
    return "this was not run on hardware, so it is no evidence record";
  }
  if (!contains(record.gpu, "gfx942")) return "the record names no gfx942 GPU";
  if (record.commands.empty() || record.commands.back().stage != Stage::device) {
    return "the record ends in no device command";
  }
  return {};
}

bool files_have_changed(const Case& entry, const Record& record) {
  return std::ranges::any_of(record.files, [&](const auto& covered) {
    const SourceFile* file = entry.file(covered.first);
    return file == nullptr || sha256(file->text) != covered.second;
  });
}

void compare_with_case(const Case& entry, Record& record) {
  record.stale = files_have_changed(entry, record);
  if (record.target != "mi300x") return;
  const auto step = std::ranges::find(entry.steps, record.variant, &Step::name);
  record.stale |= step == entry.steps.end() || sources_digest(entry, *step) != record.sources;
  if (!record.stale) judge_record(entry, *step, record);
}

Record read_record(const fs::path& root, const fs::path& path, const Case& entry) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(path.lexically_relative(root).string() + ": " + cause);
  };
  try {
    const Json stored = Json::parse(read_text(path, largest_record));
    if (stored.at("format") != record_format) {
      throw refuse("format " + stored.at("format").dump() + " is unknown to this hipguide");
    }
    Record record = parse_record(stored);
    if (record.id != entry.id) throw refuse("this is a record of " + plain_text(record.id));
    if (const std::string cause = why_inadmissible(record); !cause.empty()) throw refuse(cause);
    compare_with_case(entry, record);
    return record;
  } catch (const Json::exception& error) {
    throw refuse(std::string("not an evidence record: ") + error.what());
  }
}

std::vector<double> timings_in(const std::string& output) {
  static const RE2 timing(R"((?m)^time on .*: ([\d.]+) us a launch$)");
  std::vector<double> timings;
  re2::StringPiece rest(output);
  for (double time = 0; RE2::FindAndConsume(&rest, timing, &time);) timings.push_back(time);
  return timings;
}

fs::path local_nvidia_record(const fs::path& root, const Case& entry) {
  return root / "build/results/nvidia" / (entry.id + ".json");
}

Json nvidia_json(const Record& record) {
  Json stored = record;
  for (const char* key :
       {"release", "driver", "sources_hash", "outcome", "problems", "microseconds"}) {
    stored.erase(key);
  }
  stored["output"] = text_of(record.commands);
  return stored;
}

}  // namespace

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm calendar{};
  std::array<char, 16> date{};
  std::strftime(date.data(), date.size(), "%F", gmtime_r(&now, &calendar));
  return date.data();
}

std::string nvidia_results_json(const std::vector<Record>& records) {
  Json results = Json::array();
  for (const Record& record : records) results.push_back(nvidia_json(record));
  return dump({{"results", results}});
}

void to_json(Json& stored, const Record& record) {
  stored = record.versions;
  stored.update(Json{{"format", record_format},
                     {"id", record.id},
                     {"variant", record.variant},
                     {"target", record.target},
                     {"evidence", record.evidence},
                     {"ok", record.ok},
                     {"gpu", record.gpu},
                     {"driver", record.driver},
                     {"date", record.date},
                     {"files", record.files},
                     {"sources_hash", record.sources},
                     {"commands", record.commands},
                     {"outcome", record.outcome},
                     {"problems", record.problems},
                     {"microseconds", record.microseconds}});
}

std::vector<Record> load_records(const fs::path& root, const Case& entry) {
  std::set<fs::path> committed;
  std::error_code missing;
  for (const auto& file : fs::directory_iterator(root / entry.folder() / "evidence", missing)) {
    const bool is_snapshot = file.path().filename().string().starts_with("rocm");
    if (file.path().extension() == ".json" && !is_snapshot) committed.insert(file);
  }
  std::vector<Record> records;
  records.reserve(committed.size() + 1);
  for (const fs::path& path : committed) records.push_back(read_record(root, path, entry));
  // An outdated compile is not worth showing, and a pass on a GPU counts only from the case's copy.
  if (const fs::path local = local_nvidia_record(root, entry); fs::exists(local)) {
    Record record = read_record(root, local, entry);
    if (!record.stale && !record.passed_on_nvidia()) records.push_back(std::move(record));
  }
  return records;
}

void judge_record(const Case& entry, const Step& step, Record& record) {
  const Result result =
      judge(entry, step,
            {.versions = record.versions, .target = record.target, .transcript = record.commands});
  record.evidence = result.evidence;
  record.ok = result.ok();
  record.outcome = name_of(result.outcome);
  record.problems.clear();
  for (const Problem& problem : result.problems) record.problems.push_back(problem.message);
  if (record.target == "mi300x") record.microseconds = timings_in(text_of(record.commands));
}

void save_record(const fs::path& root, const Case& entry, const Record& record) {
  if (record.target == "nvidia") {
    const std::string text = dump(nvidia_json(record));
    write_file(local_nvidia_record(root, entry), text);
    if (record.passed_on_nvidia()) write_file(root / entry.folder() / "evidence/nvidia.json", text);
    return;
  }
  const std::string name =
      record.target + "-rocm" + record.versions.rocm_major() + "-" + record.variant + ".json";
  fs::path path = fs::path("build/rehearsal") / entry.id / name;
  if (record.target == "mi300x") {
    path = fs::path(entry.folder()) / "evidence" / name;
    if (const std::string cause = why_inadmissible(record); !cause.empty()) {
      throw InputError(path.string() + ": not written: " + cause);
    }
  }
  write_file(root / path, dump(record));
}

bool records_confirm(const Case& entry, const std::vector<Record>& records,
                     const std::string& target) {
  std::set<std::string> confirmed;
  for (const Record& record : records) {
    // nvcc's compile says nothing about a run.
    if (record.evidence != target || record.stale) continue;
    if (record.ok) {
      confirmed.insert(record.variant);
    } else if (target == "mi300x") {
      return false;
    }
  }
  const auto is_left_out = [&](const Step& step) {
    return target == "mi300x" && step.disruptive && !confirmed.contains(step.name);
  };
  return !confirmed.empty() && std::ranges::none_of(entry.steps, is_left_out);
}

}  // namespace hipguide
