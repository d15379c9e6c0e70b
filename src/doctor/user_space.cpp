// Layer 3: the HIP runtime that a program here would load, and what it loads in turn.
#include <algorithm>
#include <format>

#include "doctor/driver_skew.hpp"
#include "doctor/helpers.hpp"
#include "doctor/installs.hpp"
#include "doctor/machine.hpp"

namespace hipguide::doctor {
namespace {

constexpr Version first_for_gfx942{6, 0};
constexpr Version first_for_gfx950{7, 0};

std::string describe(const Install& install) {
  return std::format("ROCm {} in {}",
                     install.release.empty() ? "of unknown release" : install.release,
                     install.library.parent_path().string());
}

Outcome check_install(Machine& machine) {
  const std::vector<Install> installs = find_installs(machine);
  if (installs.empty()) {
    // A host that only starts containers needs none.
    const bool needed = !machine.options.no_kernel || machine.container != Container::none;
    return Finding{needed ? Status::fail : Status::warn,
                   "no HIP runtime (libamdhip64.so) is installed",
                   {machine.software(),
                    "install ROCm or use a ROCm image; if pip installed it, pass `--python`",
                    machine.container == Container::none ? "machine/rocm-soname-mismatch"
                                                         : "containers/ngc-dockerfile"}};
  }
  const Install& install = installs.front();
  const Runtime& runtime =
      machine.runtime.emplace(Runtime{install.library, parse_version(install.release)});
  machine.facts["rocm"] = install.release.empty() ? "unknown" : install.release;
  machine.facts["hip"] = runtime.library.filename();
  Strings others;
  std::ranges::transform(installs.begin() + 1, installs.end(), std::back_inserter(others),
                         describe);
  const std::string detail = describe(install) + (others.empty() ? "" : "; also " + listed(others));
  for (const std::string& target : targets_of(machine.usable)) {
    const Version first = target == "gfx950" ? first_for_gfx950 : first_for_gfx942;
    if (runtime.version && *runtime.version < first && (target == "gfx942" || target == "gfx950")) {
      return fail(
          std::format("{}: too old for {}", detail, target),
          {machine.software(), "install ROCm 10; the first for this GPU was " + first.text(),
           "machine/driver-user-space-skew"});
    }
  }
  const std::string prefix = environment_variable("ROCM_PATH");
  if (!prefix.empty() && names_in(machine.system.software_path(prefix)).empty()) {
    return warn(detail + "; ROCM_PATH names a folder that is missing or empty",
                {Fault::environment, "`unset ROCM_PATH`", "dependencies/rocm-toolchain-missing"});
  }
  return ok(detail);
}

// Asks the loader itself, as ldd does. None of the libraries' code runs.
Outcome check_libraries(Machine& machine) {
  if (!machine.runtime) return std::nullopt;
  const fs::path& hip = machine.runtime->library;
  Environment environment = inherited_environment();
  environment["LD_TRACE_LOADED_OBJECTS"] = "1";
  // LD_PRELOAD cannot quote a space, so such a folder goes last in the search instead.
  const bool is_plain = hip.string().find_first_of(" :") == std::string::npos;
  environment["LD_PRELOAD"] = is_plain ? hip : hip.filename();
  if (!is_plain) environment["LD_LIBRARY_PATH"] += ":" + hip.parent_path().string();
  const ProcessResult trace = run_probe(machine, {}, environment);
  const Remedy remedy{machine.software(),
                      "keep one ROCm on LD_LIBRARY_PATH, and reinstall it if files are missing",
                      "machine/rocm-soname-mismatch"};
  if (contains(trace.output, "cannot be preloaded")) {
    return fail(hip.string() + " is not a library that this machine can load", remedy);
  }
  if (trace.status != 0) return warn("the loader " + describe_ending(machine, trace), remedy);

  Strings missing;
  Strings own;
  Strings foreign;
  for (const std::string& line : split_lines(trace.output)) {
    const size_t arrow = line.find(" => ");
    if (arrow == std::string::npos) continue;
    const std::string name = trim(line.substr(0, arrow));
    const std::string path = line.substr(arrow + 4, line.rfind(" (0x") - (arrow + 4));
    if (path == "not found") {
      missing.push_back(name);
    } else if (name.starts_with("libhsa-runtime64") || name.starts_with("libamd_comgr")) {
      const fs::path library = resolved(path);
      const bool is_own =
          in_one_install(library, hip) || recorded_release(library) == machine.facts["rocm"];
      (is_own ? own : foreign).push_back(is_own ? library.filename() : library);
    }
  }
  if (!missing.empty()) return fail("HIP needs " + listed(missing) + ": not found", remedy);
  if (!foreign.empty()) {
    return warn(
        "mixed installs: HIP in " + hip.parent_path().string() + " loads " + listed(foreign),
        remedy);
  }
  return ok(own.empty() ? "HIP finds all that it needs" : "HIP loads its own " + listed(own));
}

}  // namespace

std::optional<Version> parse_version(const std::string& text) {
  const Strings parts = split(text, '.');
  if (parts.size() < 2) return std::nullopt;
  const auto major = parse_number(parts[0]);
  const auto minor = parse_number(parts[1]);
  return major && minor ? std::optional(Version{*major, *minor}) : std::nullopt;
}

Rules user_space_rules() {
  return {{"rocm", check_install}, {"libraries", check_libraries}, {"driver-skew", check_skew}};
}

}  // namespace hipguide::doctor
