#include "sim/launcher/sim.hpp"

#include <cstring>
#include <fstream>
#include <iostream>

#include "hipguide/sim/reports.hpp"
#include "sim/launcher/box.hpp"
#include "sim/launcher/stage.hpp"
#include "support/error.hpp"
#include "support/json.hpp"
#include "support/process.hpp"

namespace hipguide {
namespace {

constexpr const char* library_name = "libhipguide_sim.so";

// If the loader could not preload the library, it would run the program on the real machine.
std::string preloadable_library(const fs::path& sysroot) {
  fs::path library = own_executable().parent_path().parent_path() / "lib" / library_name;
  if (!std::ifstream(library)) {
    throw InputError("cannot read the simulator's library, " + library.string() +
                     ". Build it with: ./guide build");
  }
  // LD_PRELOAD has no way to quote these.
  const auto usable = [](const std::string& path) {
    return path.find_first_of(" :$") == std::string::npos;
  };
  if (usable(library)) return library;
  const fs::path link = sysroot / library_name;
  if (!usable(link)) {
    throw InputError(
        "cannot preload from a path with a space, ':' or '$'. Set TMPDIR to a folder "
        "whose path has none");
  }
  fs::create_symlink(library, link);
  return link;
}

// Absolute, since the program may change folder. Empty if the caller wants no events.
std::string events_file() {
  const std::string name = environment_variable(sim::events_variable);
  if (name.empty()) return {};
  if (!std::ofstream(name, std::ios::app)) {
    throw InputError(
        join({sim::events_variable, name, "cannot write", std::strerror(errno)}, ": "));
  }
  return fs::absolute(name);
}

Environment environment_for(const SimOptions& options, const fs::path& sysroot,
                            const std::string& events) {
  Environment environment = inherited_environment();
  const std::string earlier = environment["LD_PRELOAD"];
  environment["LD_PRELOAD"] = preloadable_library(sysroot) + (earlier.empty() ? "" : ":" + earlier);
  environment[sim::sysroot_variable] = sysroot;
  environment[sim::events_variable] = events;
  environment[sim::variable::check] = options.check ? "1" : "0";
  environment[sim::variable::allow_lds_overrun] = options.allow_lds_overrun ? "1" : "0";
  environment[sim::variable::stats] = options.stats ? "1" : "0";
  environment[sim::variable::stats_json] =
      options.stats_json.empty() ? "" : fs::absolute(options.stats_json).string();
  environment[sim::variable::wave_order] = std::to_string(options.wave_order);
  environment[sim::variable::poison] = std::to_string(options.poison);
  environment[sim::variable::threads] = std::to_string(options.threads);
  environment[sim::variable::device_memory] = std::to_string(options.device_memory);
  environment[sim::variable::hang_limit] =
      options.hang_limit == 0 ? "" : std::to_string(options.hang_limit);
  return environment;
}

Limits limits_for(const SimOptions& options) {
  const std::chrono::duration<double> time(options.time_limit);
  return {.time = std::chrono::ceil<std::chrono::milliseconds>(time),
          .resident_bytes = options.memory_limit,
          .file_bytes = options.file_limit};
}

// The simulator rewrites the file after each kernel. A program that runs none must not leave an
// earlier run's counts there, nor pass with a file that cannot be written.
void start_stats(const fs::path& path) {
  if (!fs::is_directory(fs::absolute(path).parent_path())) {
    throw InputError(path.string() + ": cannot write: its folder does not exist");
  }
  if (fs::is_fifo(path)) return;  // Its reader would take this for the whole.
  std::ofstream file(path);
  if (file) {
    file << dump({{"format", 1}, {"source", "model"}, {"kernels", Json::array()}});
    file.close();
  }
  if (!file) throw InputError(path.string() + ": cannot write: " + std::strerror(errno));
}

// A script may have dropped the status of the program that could not write it.
void require_whole_stats(const fs::path& path) {
  if (!fs::is_regular_file(path) || Json::accept(std::ifstream(path))) return;
  throw InputError(path.string() + ": cannot write: it was cut short, as by a full disk");
}

}  // namespace

int run_sim(const SimOptions& options) {
  if (options.command.empty()) {
    throw InputError("sim needs a program to run, such as: hipguide sim -- rocminfo");
  }
  const sim::Box box = sim::load_box(options.box);
  if (!options.stats_json.empty()) start_stats(options.stats_json);
  const std::string events = events_file();
  const TemporaryFolder folder;
  const fs::path sysroot = fs::canonical(folder.path());
  sim::stage(box, sysroot);
  const FileLock alive(sysroot.string() + sim::supervisor_lock);

  const ProcessResult result =
      run_process({.argv = options.command,
                   .environment = environment_for(options, sysroot, events),
                   .limits = limits_for(options),
                   .capture = false,
                   .relay_signals = true});
  if (result.ending == Ending::time_limit) {
    sim::append_event(events, sim::event::time_limit);
    std::cerr << sim::message_prefix << "time limit: ended the program after " << options.time_limit
              << " s (see --time-limit)\n";
    return sim::exit_too_slow;
  }
  if (result.ending == Ending::memory_limit) {
    sim::append_event(events, sim::event::memory_limit);
    std::cerr << sim::message_prefix << "memory limit: ended the program for holding more than "
              << (options.memory_limit >> 20) << " MiB (see --memory-limit)\n";
    return sim::exit_cannot_run;
  }
  if (result.status == 0) require_whole_stats(options.stats_json);
  const bool found_fault = fs::exists(sysroot.string() + sim::finding_marker);
  return result.status == 0 && found_fault ? sim::exit_finding : result.status;
}

}  // namespace hipguide
