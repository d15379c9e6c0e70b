#include "runner/target.hpp"

#include <fcntl.h>
#include <re2/re2.h>

#include <algorithm>
#include <system_error>

#include "hipguide/sim/staging.hpp"
#include "support/error.hpp"
#include "support/instinct_cards.hpp"

namespace hipguide {
namespace {

bool file_matches(const fs::path& path, const char* pattern, int* number = nullptr) {
  try {
    const std::string text = read_text(path);
    return number == nullptr ? RE2::PartialMatch(text, pattern)
                             : RE2::PartialMatch(text, pattern, RE2::CRadix(number));
  } catch (const InputError&) {
    return false;  // A container may not read the nodes of other containers' GPUs.
  }
}

template <typename Predicate>
bool any_entry(const fs::path& folder, Predicate predicate) {
  std::error_code missing;
  return std::ranges::any_of(fs::directory_iterator(folder, missing), predicate);
}

bool names_mi300x(const fs::path& path, const char* pattern) {
  int id = 0;
  return file_matches(path, pattern, &id) && is_mi300x(id);
}

bool is_on_the_bus(const fs::path& system) {
  return any_entry(system / "sys/bus/pci/devices", [](const fs::path& device) {
    return file_matches(device / "vendor", "0x1002") && names_mi300x(device / "device", R"((\w+))");
  });
}

bool driver_has_it(const fs::path& system) {
  return any_entry(system / "sys/class/kfd/kfd/topology/nodes", [](const fs::path& node) {
    return names_mi300x(node / "properties", R"((?m)^device_id (\d+))");
  });
}

// Empty if an MI300X can be used.
std::string why_unusable(const fs::path& system) {
  if (!driver_has_it(system)) return "the amdgpu driver reports no MI300X";
  const FileDescriptor kfd(open((system / "dev/kfd").c_str(), O_RDWR | O_CLOEXEC));
  return kfd.get() >= 0 ? "" : "/dev/kfd: " + std::generic_category().message(errno);
}

// A launcher takes a program and its arguments, so shell syntax needs a shell of its own.
std::string as_program(const std::string& command) {
  static const RE2 shell_syntax(R"([|&;<>()`$\n]|^(cd|!|ulimit|source|export) )");
  static const RE2 assignment(R"(^\w+=)");
  if (RE2::PartialMatch(command, shell_syntax))
    return "bash -o pipefail -c " + shell_quote(command);
  return RE2::PartialMatch(command, assignment) ? "env " + command : command;
}

}  // namespace

bool stages_a_machine(const Case& entry) {
  const auto starts_simulator = [](const Command& command) {
    return contains(command.text, "hipguide sim");
  };
  return std::ranges::any_of(entry.steps, [&](const Step& step) {
    return !step.box.empty() || std::ranges::any_of(step.commands, starts_simulator);
  });
}

std::string Target::description() const {
  if (is_hardware()) return "this machine's MI300X";
  return is_simulator() ? "the simulated MI300X" : "the emulator behind " + launcher;
}

Environment Target::for_device(Environment environment) const {
  if (is_hardware()) {
    // A scheduler hands out GPUs through these.
    for (const char* variable : {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"}) {
      const std::string value = environment_variable(variable);
      if (!value.empty()) environment[variable] = value;
    }
  } else if (!is_simulator()) {
    // Tells a timing harness that this is no GPU, whatever the emulator calls itself.
    environment["HIPGUIDE_EMULATED"] = "1";
  }
  return environment;
}

std::string Target::wrap(const std::string& command, const Step& step, int seed) const {
  if (is_hardware()) return command;
  if (!is_simulator()) return launcher + " " + as_program(command);
  std::string line = "hipguide sim ";
  if (!step.box.empty()) line += "--box " + shell_quote(step.box) + " ";
  if (!step.sim_options.empty()) line += step.sim_options + " ";
  if (seed != 0) {
    line += join({"--wave-order", std::to_string(seed), "--poison", std::to_string(seed), ""}, " ");
  }
  return line + "-- " + as_program(command);
}

Target choose_target(const std::string& requested, const std::string& launcher,
                     const fs::path& system) {
  if (!launcher.empty()) {
    if (requested == "mi300x") throw InputError("--launcher names an emulator, not an MI300X");
    return {"launcher", launcher};
  }
  if (requested == "sim") return {};
  if (!environment_variable(sim::sysroot_variable).empty()) {
    if (requested == "auto") return {};
    throw InputError("cannot run on an MI300X: this is inside `hipguide sim`");
  }
  if (requested == "auto" && !is_on_the_bus(system) && !driver_has_it(system)) return {};
  if (const std::string cause = why_unusable(system); !cause.empty()) {
    throw InputError("cannot run on an MI300X: " + cause +
                     ". To use the simulator instead, pass --target sim");
  }
  return {"mi300x", ""};
}

}  // namespace hipguide
