#include "doctor/doctor.hpp"

#include <array>
#include <csignal>

#include "doctor/environment.hpp"
#include "doctor/inventory.hpp"
#include "doctor/machine.hpp"
#include "support/redact.hpp"

namespace hipguide::doctor {
namespace {

constexpr std::array container_names{"none", "Docker", "Podman", "Kubernetes", "Apptainer"};
constexpr std::array rules_of_layers{device_rules,      target_rules, user_space_rules,
                                     environment_rules, kernel_rules, python_rules,
                                     readiness_rules};

Container find_container(const System& system) {
  if (variable("KUBERNETES_SERVICE_HOST")) return Container::kubernetes;
  if (variable("APPTAINER_CONTAINER") || variable("SINGULARITY_CONTAINER")) {
    return Container::apptainer;
  }
  if (system.exists("/run/.containerenv")) return Container::podman;
  return system.exists("/.dockerenv") ? Container::docker : Container::none;
}

std::string distribution(const System& system) {
  constexpr std::string_view key = "PRETTY_NAME=";
  for (const std::string& line : split_lines(system.read("/etc/os-release").text)) {
    if (line.starts_with(key)) return replace_all(line.substr(key.size()), "\"", "");
  }
  return "unknown";
}

Machine survey(const DoctorOptions& options) {
  Machine machine{.options = options};
  const System& system = machine.system;
  // Only the release: the rest of this line names the user and the host that built the kernel.
  const Strings kernel = split(system.read("/proc/version").text, ' ');
  machine.kernel_release = kernel.size() > 2 ? printable(kernel[2], 100) : "unknown";
  machine.is_wsl = system.exists("/dev/dxg") || contains(machine.kernel_release, "icrosoft");
  machine.container = find_container(system);
  machine.topology = read_topology(system);
  machine.facts = {{"container", container_names.at(static_cast<size_t>(machine.container))},
                   {"kernel", machine.kernel_release},
                   {"os", distribution(system)}};
  // First, since a wheel may bring the runtime that the lower layers should examine.
  if (!options.python.empty()) machine.python = take_inventory(machine);
  return machine;
}

}  // namespace

Report examine(const DoctorOptions& options) {
  // A launcher may leave it ignored, and then no child would have an exit status.
  std::signal(SIGCHLD, SIG_DFL);
  Machine machine = survey(options);
  Report report{.node = options.node.empty() ? host_name() : options.node,
                .staged = machine.system.is_staged()};
  if (options.no_kernel) report.not_checked.emplace_back("the runtime and a kernel (--no-kernel)");
  if (!machine.python) report.not_checked.emplace_back("Python (pass --python)");

  std::string stack_broken_by;
  std::map<std::string, std::string> broken_by;
  for (size_t index = 0; index < rules_of_layers.size(); ++index) {
    const auto layer = static_cast<Layer>(index);
    if (layer == Layer::kernel && options.no_kernel) continue;
    if (layer == Layer::python && !machine.python) continue;
    for (const Rule& rule : rules_of_layers.at(index)()) {
      const std::string cause =
          rule.needs_gpu && !stack_broken_by.empty() ? stack_broken_by : broken_by[rule.needs];
      Outcome outcome =
          cause.empty() ? rule.run(machine) : Finding{Status::blocked, "blocked by " + cause, {}};
      if (!outcome) continue;
      const bool failed = outcome->status == Status::fail;
      broken_by[rule.name] = failed ? rule.name : cause;
      if (failed && layer <= Layer::kernel) stack_broken_by = rule.name;
      outcome->detail = printable(outcome->detail);
      outcome->remedy.fix = printable(outcome->remedy.fix, 4000);
      report.checks.push_back({layer, rule.name, *outcome});
    }
  }
  for (const auto& [name, value] : machine.facts) report.facts[name] = printable(value);
  return report;
}

}  // namespace hipguide::doctor
