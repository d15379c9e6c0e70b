#include "runner/nvidia.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/command.hpp"
#include "support/error.hpp"

namespace hipguide {
namespace {

constexpr const char* original = "broken.cu";
constexpr const char* check = "check.cpp";
constexpr const char* check_main = "doctest_main.cpp";

// The doctest.h that hipguide was built with.
constexpr const char* doctest_header =
#include "doctest_header.inc"
    ;

Strings captures(const std::string& text, const RE2& pattern) {
  Strings found;
  re2::StringPiece rest(text);
  for (std::string one; RE2::FindAndConsume(&rest, pattern, &one);) found.push_back(one);
  return found;
}

bool has_check(const Case& entry) {
  return entry.file(check) != nullptr && entry.file(check_main) != nullptr;
}

// The original, its check and what they name, with their hashes. A record covers no other file, so
// that it outlives a change to the fix.
std::map<std::string, std::string> files_of_original(const Case& entry) {
  static const RE2 naming_line("(?m)^((?:#include|// nvcc:).*)");
  std::map<std::string, std::string> files;
  Strings pending = has_check(entry) ? Strings{original, check, check_main} : Strings{original};
  while (!pending.empty()) {
    const SourceFile& file = *entry.file(pending.back());
    pending.pop_back();
    if (!files.emplace(file.name, sha256(file.text)).second) continue;
    const std::string lines = join(captures(file.text, naming_line), "\n");
    for (const SourceFile& other : entry.files) {
      if (contains(lines, other.name)) pending.push_back(other.name);
    }
  }
  return files;
}

// Empty, or with a space in front.
std::string extra_arguments(const Case& entry) {
  static const RE2 line("(?m)^// nvcc:(.*)");
  std::string arguments;
  for (const std::string& more : captures(entry.file(original)->text, line)) {
    arguments += " " + trim(more);
  }
  return arguments;
}

Strings symbols(const fs::path& object, const RE2& line) {
  const ProcessResult listing =
      run_process({.argv = {"nm", "--portability", "--extern-only", object},
                   .limits = {.output_bytes = 1 << 26}});
  if (listing.status != 0) throw InputError("nm cannot read what nvcc built:\n" + listing.output);
  return captures(listing.output, line);
}

// A check that reads the gfx942 assembly calls nothing in the original, and cannot judge it.
bool check_calls_original(const fs::path& folder) {
  const Strings called = symbols(folder / "check.o", R"((?m)^(\S+) U)");
  const Strings defined = symbols(folder / "broken.o", R"((?m)^(\S+) T)");
  return std::ranges::find_first_of(called, defined) != called.end();
}

}  // namespace

bool has_cuda_original(const Case& entry) { return entry.file(original) != nullptr; }

bool NvidiaTarget::is_available() { return find_program("nvcc").has_value(); }

NvidiaTarget::NvidiaTarget(fs::path root, Limits limits, bool compile_only)
    : root_(std::move(root)), limits_(limits) {
  if (!is_available()) {
    throw InputError(
        "there is no nvcc on PATH. Install the CUDA toolkit, and add its bin/ to PATH");
  }
  const std::string banner = run_process({.argv = {"nvcc", "--version"}}).output;
  if (!RE2::PartialMatch(banner, "Cuda compilation tools, *(.*)", &versions_.compiler)) {
    throw InputError("nvcc --version gave no version:\n" + plain_text(banner));
  }
  versions_.compiler.insert(0, "nvcc ");
  if (compile_only || !find_program("nvidia-smi")) return;
  const ProcessResult gpus = run_process(
      {.argv = {"nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader"}});
  if (gpus.status == 0 &&
      RE2::PartialMatch(gpus.output, R"((?m)^(.+), ([\d.]+)$)", &gpu_, &versions_.runtime)) {
    versions_.runtime.insert(0, "driver ");
  }
}

std::string NvidiaTarget::description() const {
  return versions_.compiler + "; " +
         (gpu_.empty() ? "there is no NVIDIA GPU here, so the originals are only compiled" : gpu_);
}

bool NvidiaTarget::has_compiled(const Case& entry) const {
  const auto files = files_of_original(entry);
  return std::ranges::any_of(load_records(root_, entry), [&](const Record& record) {
    return record.ok && record.versions.compiler == versions_.compiler && record.files == files;
  });
}

Record NvidiaTarget::run(const Case& entry) const {
  Record record{.id = entry.id,
                .variant = "broken",
                .target = "nvidia",
                .evidence = "compiled",
                .gpu = gpu_,
                .versions = versions_,
                .date = today(),
                .files = files_of_original(entry)};
  const TemporaryFolder folder;
  for (const auto& [name, hash] : record.files) {
    write_file(folder.path() / name, entry.file(name)->text);
  }
  record.ok = build_and_run(entry, folder.path(), record);
  save_record(root_, entry, record);
  return record;
}

bool NvidiaTarget::build_and_run(const Case& entry, const fs::path& folder, Record& record) const {
  const auto succeeds = [&](Stage stage, const std::string& command) {
    record.commands.push_back(
        observe_command(stage, command, {.folder = folder, .limits = limits_}));
    return record.commands.back().status == 0 && record.commands.back().limit.empty();
  };
  const std::string nvcc =
      "nvcc -std=c++17 -arch=" + std::string(gpu_.empty() ? "sm_90" : "native");
  const std::string extra = extra_arguments(entry);
  if (!succeeds(Stage::build, nvcc + " -c broken.cu" + extra)) return false;
  if (gpu_.empty() || !has_check(entry) || contains(extra + " ", " -c ")) return true;

  write_file(folder / "doctest/doctest.h", doctest_header);
  if (!succeeds(Stage::build, nvcc + " -I. -c check.cpp")) return false;
  if (!check_calls_original(folder)) return true;
  record.evidence = "nvidia";
  const std::string link = nvcc + " -I. broken.o check.o doctest_main.cpp" + extra + " -o original";
  if (succeeds(Stage::build, link)) succeeds(Stage::device, "./original");
  const Step must_pass{.name = record.variant, .expectations = {{.outcome = Outcome::passes}}};
  return judge(entry, must_pass, {.target = record.target, .transcript = record.commands}).ok();
}

}  // namespace hipguide
