// Layer 1: from the card on the bus to device nodes that this process can open.
#include <unistd.h>

#include <algorithm>
#include <format>

#include "doctor/machine.hpp"
#include "support/instinct_cards.hpp"

namespace hipguide::doctor {
namespace {

constexpr uint64_t amd_vendor = 0x1002;
constexpr uint64_t nvidia_vendor = 0x10de;
constexpr uint64_t display_class = 0x03;
constexpr uint64_t accelerator_class = 0x12;

const Remedy read_driver_log{Fault::host,
                             "read the first error in `sudo dmesg | grep amdgpu`, then reboot",
                             "machine/driver-not-bound"};

std::string describe(const std::vector<Card>& cards) {
  std::map<uint64_t, size_t> counts;
  for (const Card& card : cards) ++counts[card.device_id];
  Strings parts;
  for (const auto& [id, count] : counts) {
    const InstinctCard* known = find_instinct_card(id);
    const std::string_view name = known != nullptr ? known->name : "AMD GPU";
    parts.push_back(std::format("{} x {} (1002:{:04x})", count, name, id));
  }
  return join(parts, ", ");
}

Outcome check_wsl(Machine& machine) {
  if (!machine.is_wsl) return std::nullopt;
  if (machine.system.exists("/dev/dxg")) {
    return warn(
        "WSL reaches the GPU through /dev/dxg, so only a kernel run can tell if it works",
        {Fault::host, "install ROCDXG (librocdxg), or with an older ROCm its packages for WSL",
         "machine/wsl-bundled-runtime"});
  }
  return fail(
      "this is WSL, and /dev/dxg is missing",
      {Fault::host, "use WSL 2, with AMD's Windows driver for WSL", "machine/wsl-bundled-runtime"});
}

Outcome check_pci(Machine& machine) {
  if (machine.is_wsl) return std::nullopt;
  Strings unreadable;
  size_t nvidia_cards = 0;
  for (const std::string& address : machine.system.list("/sys/bus/pci/devices")) {
    Card card{.address = address};
    const auto vendor = machine.system.number(card.folder() + "/vendor");
    if (vendor && vendor != amd_vendor && vendor != nvidia_vendor) continue;
    const auto kind = machine.system.number(card.folder() + "/class");
    const auto device = machine.system.number(card.folder() + "/device");
    if (!vendor || !kind || !device) {
      unreadable.push_back(address);
    } else if (*kind >> 16 == display_class || *kind >> 16 == accelerator_class) {
      card.device_id = *device;
      card.is_accelerator = *kind >> 16 == accelerator_class;
      card.driver = machine.system.link_name(card.folder() + "/driver");
      if (vendor == amd_vendor) machine.cards.push_back(card);
      if (vendor == nvidia_vendor) ++nvidia_cards;
    }
  }
  machine.facts["cards"] = machine.cards.empty() ? "none" : describe(machine.cards);
  const Remedy look_at_bus{
      Fault::host, "check `lspci -d 1002:`; a virtual machine needs the card passed through",
      "machine/no-device-kfd"};
  std::string odd = unreadable.empty() ? "" : "; cannot read the ids of " + listed(unreadable);
  if (machine.cards.empty() && machine.topology.gpus.empty()) {
    if (nvidia_cards > 0) odd += "; it has " + counted(nvidia_cards, "NVIDIA GPU");
    return fail("no AMD GPU is on the PCI bus" + odd, look_at_bus);
  }
  // A sandbox may hide the bus and still offer the GPU.
  if (machine.cards.empty()) return warn("sysfs shows no AMD GPU on the bus" + odd, look_at_bus);
  return odd.empty() ? ok(describe(machine.cards))
                     : warn(describe(machine.cards) + odd, look_at_bus);
}

Finding explain_missing_module(const Machine& machine) {
  const Strings built = machine.system.list("/var/lib/dkms/amdgpu");
  const auto is_for_this_kernel = [&](const std::string& name) {
    return name.starts_with("kernel-" + machine.kernel_release + "-");
  };
  if (!built.empty() && std::ranges::none_of(built, is_for_this_kernel)) {
    return fail(
        "amdgpu is not loaded, and DKMS has not built it for " + machine.kernel_release,
        {Fault::host,
         "`sudo dkms autoinstall`; if the build fails, boot a kernel that the driver supports",
         "machine/unsupported-os-kernel"});
  }
  Remedy remedy{Fault::host, "`sudo modprobe amdgpu`", "machine/driver-not-loaded"};
  std::string detail = "the amdgpu module is not loaded";
  for (const std::string& word : split(machine.system.read("/proc/cmdline").text, ' ')) {
    if (!contains(word, "blacklist=") || !contains(word, "amdgpu")) continue;
    detail = "the amdgpu module is not loaded; the kernel's command line blacklists it";
    // The other blacklists only keep it from loading by itself.
    if (word.starts_with("module_blacklist=")) {
      remedy.fix = "take amdgpu out of module_blacklist on the kernel's command line, and reboot";
    }
  }
  return fail(detail, remedy);
}

Outcome check_module(Machine& machine) {
  if (machine.is_wsl) return std::nullopt;
  const Reading state = machine.system.read("/sys/module/amdgpu/initstate");
  // A driver that is built into the kernel has no state.
  if (state.error == ENOENT && !machine.system.exists(topology_nodes)) {
    return explain_missing_module(machine);
  }
  if (state.error != 0 && state.error != ENOENT) {
    return warn("cannot read amdgpu's state: " + error_text(state.error), read_driver_log);
  }
  if (state.error == 0 && state.text != "live") {
    return fail("amdgpu's state is '" + printable(state.text, 40) + "', not 'live'",
                read_driver_log);
  }
  machine.driver_version = printable(machine.system.read("/sys/module/amdgpu/version").text, 40);
  machine.facts["driver"] = machine.driver_version.empty() ? "in-tree" : machine.driver_version;
  return ok("amdgpu is loaded (" + machine.facts["driver"] + ")");
}

Outcome check_binding(Machine& machine) {
  if (machine.cards.empty()) return std::nullopt;
  Strings others;
  bool is_lost = false;
  std::string passed_through;
  for (const Card& card : machine.cards) {
    if (card.driver == "amdgpu") continue;
    others.push_back(card.address + " has " + (card.driver.empty() ? "no driver" : card.driver));
    // A display adapter or a card for a virtual machine may be left out on purpose.
    is_lost |= card.driver.empty() &&
               (card.is_accelerator || find_instinct_card(card.device_id) != nullptr);
    if (card.driver == "vfio-pci") passed_through = card.address;
  }
  const size_t bound = machine.cards.size() - others.size();
  const std::string detail =
      std::format("amdgpu drives {} of {}", bound, counted(machine.cards.size(), "card"));
  if (others.empty()) return ok(detail);
  Remedy remedy = read_driver_log;
  if (!passed_through.empty() && !is_lost) {
    remedy.fix = std::format(
        "unless a virtual machine needs the card, `sudo driverctl unset-override {}`, or take its "
        "id out of vfio-pci's options and reboot",
        passed_through);
  }
  // A tenant's own cards are judged by the checks that follow.
  const bool is_fatal = bound == 0 || (is_lost && !machine.is_tenant());
  return Finding{is_fatal ? Status::fail : Status::warn, detail + ": " + listed(others), remedy};
}

std::string pass_devices(Container container) {
  if (container == Container::kubernetes) return "request `amd.com/gpu` in the container's limits";
  if (container == Container::apptainer) return "`apptainer exec --bind /dev/kfd,/dev/dri`";
  return "start the container with `--device /dev/kfd --device /dev/dri`";
}

std::string case_for_devices(Container container, const std::string& otherwise) {
  if (container == Container::kubernetes) return "containers/kubernetes-gpu-resource";
  return container == Container::apptainer ? "containers/apptainer-nv" : otherwise;
}

Finding explain_denial(const Machine& machine, const std::string& path, unsigned gid,
                       const std::string& id) {
  const std::string denied = path + ": Permission denied; ";
  if (gid == 0 || gid == getegid() || group_member(gid) != 0) {
    return fail(
        denied + std::format("its mode or its group, {}, shuts users out", gid),
        {Fault::host, std::format("`sudo chgrp render {0} && sudo chmod 660 {0}`", path), id});
  }
  const std::string detail =
      denied + std::format("it belongs to group {}, which this process is not in", gid);
  std::string fix = std::format("start the container with `--group-add {}`", gid);
  if (machine.container == Container::podman) {
    fix += ", or with `--group-add keep-groups` if Podman is rootless";
  }
  if (machine.container == Container::kubernetes) {
    fix = std::format("add {} to the pod's securityContext.supplementalGroups", gid);
  }
  // Apptainer keeps the user's own groups, but may show the device's under another number.
  if (machine.container == Container::none || machine.container == Container::apptainer) {
    fix = std::format("`sudo usermod -aG $(stat -c %g {}) $USER`, then log in again", path);
    return fail(detail, {Fault::host, fix, id});
  }
  return fail(detail, {Fault::launch, fix, id});
}

Finding explain_closed(const Machine& machine, const std::string& path, DeviceAccess access) {
  const bool is_kfd = path == "/dev/kfd";
  const bool in_container = machine.container != Container::none;
  const std::string id = is_kfd ? "containers/container-no-devices" : "machine/render-node-closed";
  const Remedy pass{Fault::launch, pass_devices(machine.container),
                    case_for_devices(machine.container, id)};
  switch (access.error) {
    case EACCES:
      return explain_denial(machine, path, access.gid, is_kfd ? "machine/kfd-permission" : id);
    case ENOENT:
    case ENODEV: {
      const std::string detail = path + (access.error == ENOENT ? " is missing" : " is no device");
      if (in_container) return fail(detail + " in this container; the host's driver is up", pass);
      return fail(detail + ", though the driver is up",
                  {Fault::host, "`sudo udevadm trigger`; in a sandbox, pass the device in",
                   is_kfd ? "machine/no-device-kfd" : id});
    }
    case EPERM:  // Apptainer sets no such rule: it runs under the scheduler's.
      return fail(path + ": a device cgroup forbids it",
                  in_container && machine.container != Container::apptainer
                      ? pass
                      : Remedy{Fault::launch, "ask the scheduler for a GPU; in Slurm, `--gpus=1`",
                               "containers/slurm-gres"});
    case ETIMEDOUT:
      return fail("opening " + path + " never returned: the driver is hung", read_driver_log);
    default:
      return fail(path + ": " + error_text(access.error) + "; no GPU came up", read_driver_log);
  }
}

Outcome check_kfd(Machine& machine) {
  if (machine.is_wsl) return std::nullopt;
  const DeviceAccess access = machine.system.try_device("/dev/kfd", machine.timeout());
  if (access.error != 0) return explain_closed(machine, "/dev/kfd", access);
  return ok(std::format("/dev/kfd opens (group {})", access.gid));
}

Outcome check_render_nodes(Machine& machine) {
  const Topology& topology = machine.topology;
  if (topology.gpus.empty()) {
    if (topology.withheld == 0) return std::nullopt;  // The next layer says why.
    return explain_closed(machine, "every render node", {EPERM});
  }
  size_t runtime_node = read_cpu_nodes(machine.system).size();
  Outcome closed;
  Outcome fault;
  for (const Gpu& gpu : topology.gpus) {
    const DeviceAccess access = machine.system.try_device(gpu.render_node, machine.timeout());
    if (access.error == 0) {
      machine.usable.emplace_back(gpu).runtime_node = runtime_node++;
      continue;
    }
    Finding finding = explain_closed(machine, gpu.render_node, access);
    if (access.error == ETIMEDOUT) return finding;
    // A job is often given only some of a machine's GPUs.
    const bool withheld =
        access.error == EPERM || (access.error == ENOENT && machine.container != Container::none);
    if (!closed) closed = finding;
    if (!fault && !withheld) fault = finding;
  }
  if (machine.usable.empty()) return fault ? fault : closed;
  const std::string detail =
      std::format("{} of {} can be opened", machine.usable.size(),
                  counted(topology.gpus.size() + topology.withheld, "render node"));
  return fault ? warn(detail + "; " + fault->detail, fault->remedy) : ok(detail);
}

}  // namespace

Rules device_rules() {
  return {{"wsl", check_wsl},         {"pci", check_pci}, {"module", check_module},
          {"binding", check_binding}, {"kfd", check_kfd}, {"render-nodes", check_render_nodes}};
}

}  // namespace hipguide::doctor
