#include "doctor/installs.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <ranges>

namespace hipguide::doctor {
namespace {

using Folders = std::vector<fs::path>;

constexpr std::string_view hip_library = "libamdhip64.so";
constexpr Version hip_of_rocm_10{7, 15};
constexpr Version newest_known_hip{7, 17};

std::string captured(const std::string& text, const char* pattern) {
  std::string part;
  RE2::PartialMatch(text, pattern, &part);
  return part;
}

Folders folders_in(const System& system, const std::string& variable) {
  Folders folders;
  for (const std::string& folder : split(environment_variable(variable), ':')) {
    if (!folder.empty()) folders.push_back(system.software_path(folder));
  }
  return folders;
}

void add_wheels_beside(const fs::path& programs, Folders& folders) {
  const fs::path prefix = programs / "..";
  for (const char* lib : {"lib", "lib64"}) {
    for (const fs::path& python : newest_first(prefix / lib, "python3")) {
      for (const char* site : {"site-packages", "dist-packages"}) {
        folders.push_back(python / site / "torch" / "lib");
        folders.push_back(python / site / "_rocm_sdk_core" / "lib");
      }
    }
  }
}

void add_install_of_tools(const fs::path& programs, Folders& folders) {
  for (const char* name : {"rocminfo", "hipcc"}) {
    const fs::path tool = resolved(programs / name);
    if (!tool.empty()) folders.push_back(tool.parent_path().parent_path() / "lib");
  }
}

Folders library_folders(const Machine& machine) {
  const System& system = machine.system;
  Folders folders = folders_in(system, "LD_LIBRARY_PATH");
  if (const std::string prefix = environment_variable("ROCM_PATH"); !prefix.empty()) {
    folders.push_back(system.software_path(prefix) / "lib");
  }
  for (const fs::path& programs : folders_in(system, "PATH")) {
    // A named interpreter sees no other environment's wheels.
    if (!machine.python || !machine.python->error.empty()) add_wheels_beside(programs, folders);
    add_install_of_tools(programs, folders);
  }
  const fs::path opt = system.software_path("/opt");
  folders.push_back(opt / "rocm" / "lib");
  // The loader's cache ends with the paths of the libraries that it knows.
  const Reading cache = read_bytes(system.software_path("/etc/ld.so.cache"));
  for (const std::string& entry : split(cache.text, '\0')) {
    if (entry.starts_with('/') && contains(entry, hip_library)) {
      folders.push_back(fs::path(entry).parent_path());
    }
  }
  // Only a metapackage links /opt/rocm/lib to one of these.
  for (const fs::path& core : newest_first(opt / "rocm", "core-")) folders.push_back(core / "lib");
  for (const fs::path& old : newest_first(opt, "rocm-")) folders.push_back(old / "lib");
  return folders;
}

std::string installed_version(const fs::path& site, const std::string& package) {
  for (const fs::path& entry : newest_first(site, package + "-")) {
    if (entry.extension() == ".dist-info") return entry.stem().string().substr(package.size() + 1);
  }
  return "";
}

std::string release_of(const fs::path& library) {
  const std::string recorded = recorded_release(library);
  return recorded.empty() ? release_of_hip(captured(library.filename(), R"(\.so\.(.*))"))
                          : recorded;
}

}  // namespace

fs::path resolved(const fs::path& path) {
  std::error_code dangling;
  return fs::canonical(path, dangling);
}

std::string recorded_release(const fs::path& library) {
  const fs::path prefix = library.parent_path().parent_path();
  const std::string name = prefix.filename();
  if (name == "torch") return release_of_wheel(installed_version(prefix.parent_path(), "torch"));
  if (name.starts_with("_rocm_sdk_")) {
    // It also tells a nightly's date.
    std::string version = installed_version(prefix.parent_path(), "rocm_sdk_core");
    if (parse_version(version)) return version;
  }
  const std::string version =
      captured(read_bytes(prefix / ".info/version").text, R"(^(\d+\.\d+[.\d]*))");
  return version.empty() ? captured(name, R"(^(?:core|rocm)-(\d+\.\d+[.\d]*)$)") : version;
}

std::string release_of_hip(const std::string& hip_version) {
  const std::optional<Version> hip = parse_version(hip_version);
  if (!hip || *hip > newest_known_hip) return "";
  return *hip < hip_of_rocm_10 ? hip->text()
                               : Version{10, hip->minor - hip_of_rocm_10.minor}.text();
}

std::string release_of_wheel(const std::string& version) {
  return captured(version, R"(\+.*rocm(\d+\.\d+(?:\.\d+)?))");
}

bool in_one_install(const fs::path& library, const fs::path& other) {
  // `rocm-sdk init` fills the devel wheel's folder with links to the core wheel's files.
  const auto home = [](const fs::path& path) {
    return replace_all(path.parent_path(), "/_rocm_sdk_devel/", "/_rocm_sdk_core/");
  };
  return home(library) == home(other);
}

std::vector<Install> find_installs(const Machine& machine) {
  std::vector<Install> installs;
  const auto add = [&](const fs::path& path, const std::string& known_release) {
    const fs::path library = resolved(path);
    if (library.empty()) return;
    const std::string release = known_release.empty() ? release_of(library) : known_release;
    const bool is_new = std::ranges::none_of(installs, [&](const Install& earlier) {
      return earlier.library == library ||
             (in_one_install(earlier.library, library) && earlier.release == release);
    });
    if (is_new) installs.push_back({library, release});
  };
  if (const auto& python = machine.python) {
    if (python->torch) add(python->torch->runtime, python->torch->rocm);
    add(python->sdk_runtime, "");
  }
  for (const fs::path& folder : library_folders(machine)) {
    for (const fs::path& library : newest_first(folder, hip_library)) add(library, "");
  }
  return installs;
}

}  // namespace hipguide::doctor
