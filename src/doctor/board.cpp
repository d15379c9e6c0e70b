#include "doctor/board.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "support/instinct_cards.hpp"

namespace hipguide::doctor {
namespace {

constexpr uint64_t xgmi_link = 11;
// A link's flags. The runtime reads the others only where the first is set.
constexpr uint64_t flags_apply = 1;
constexpr uint64_t no_32_bit_atomics = 4;
constexpr uint64_t no_64_bit_atomics = 8;

std::vector<Card> cards_of_job(const Machine& machine) {
  std::vector<Card> cards = machine.cards;
  std::erase_if(cards, [&](const Card& card) {
    return card.driver != "amdgpu" || std::ranges::none_of(machine.visible, [&](const Gpu& gpu) {
             return card.address.starts_with(gpu.address);
           });
  });
  return cards;
}

std::vector<Properties> links_of(const Machine& machine, const Gpu& gpu) {
  const std::string folder = gpu.folder() + "/io_links/";
  std::vector<Properties> links;
  for (const std::string& name : machine.system.list(folder)) {
    links.push_back(machine.system.properties(folder + name + "/properties"));
  }
  return links;
}

}  // namespace

// The command line does not tell: a kernel may be built to pass through, and a guest has no IOMMU.
Outcome check_iommu(Machine& machine) {
  const std::vector<Card> cards = cards_of_job(machine);
  if (cards.size() < 2) return std::nullopt;
  Strings translated;
  for (const Card& card : cards) {
    const std::string group = card.folder() + "/iommu_group";
    if (!machine.system.exists(group)) continue;
    const std::string type = printable(machine.system.read(group + "/type").text, 40);
    if (type == "identity") continue;
    translated.push_back(std::format("{} ({})", card.address, type.empty() ? "unreadable" : type));
  }
  if (translated.empty()) return ok("no IOMMU translates these cards' addresses");
  return warn("the IOMMU is not in identity mode for " + listed(translated, 3) +
                  ", so copies between GPUs may hang",
              {Fault::host,
               "boot with iommu=pt: add it to GRUB_CMDLINE_LINUX and `sudo update-grub`, or on "
               "RHEL `sudo grubby --update-kernel=ALL --args=iommu=pt`",
               "multi-gpu/rccl-iommu-hang"});
}

Outcome check_atomics(Machine& machine) {
  if (machine.visible.empty()) return std::nullopt;
  const std::set<std::string> cpu_nodes = read_cpu_nodes(machine.system);
  std::set<std::string> lacking;
  for (const Gpu& gpu : machine.visible) {
    for (Properties& link : links_of(machine, gpu)) {
      const bool is_to_cpu = cpu_nodes.contains(std::to_string(link["node_to"]));
      if (is_to_cpu && (link["flags"] & flags_apply) != 0 &&
          (link["flags"] & (no_32_bit_atomics | no_64_bit_atomics)) != 0) {
        lacking.insert(gpu.address);
      }
    }
  }
  if (lacking.empty()) return ok("every GPU's link to the CPU passes atomics");
  return warn(
      "no PCIe atomics between the CPU and " + listed({lacking.begin(), lacking.end()}) +
          ", so HIP refuses any kernel that can printf or assert",
      {Fault::host,
       "use a slot wired to the CPU; in a virtual machine, have the hypervisor pass atomics",
       "machine/pcie-atomics"});
}

Outcome check_partitions(Machine& machine) {
  std::set<std::string> modes;
  bool is_memory_split = false;
  for (const Card& card : cards_of_job(machine)) {
    const Reading compute = machine.system.read(card.folder() + "/current_compute_partition");
    const Reading memory = machine.system.read(card.folder() + "/current_memory_partition");
    if (compute.error == ENOENT || compute.error == ENOTSUP) continue;
    const std::string mode = compute.text.empty() ? "unreadable" : compute.text;
    modes.insert(printable(mode + (memory.error == 0 ? "/" + memory.text : ""), 40));
    is_memory_split |= memory.error == 0 && memory.text != "NPS1";
  }
  if (modes.empty()) return std::nullopt;
  const std::string mode = machine.facts["partitions"] = join({modes.begin(), modes.end()}, ", ");
  if (mode == "SPX/NPS1" || mode == "SPX") return ok("whole cards (" + mode + ")");
  // SPX goes only with NPS1, which takes effect when the driver is next loaded.
  const std::string join_memory = is_memory_split
                                      ? "`sudo amd-smi set --gpu all --memory-partition NPS1`, "
                                        "`sudo modprobe -r amdgpu && sudo modprobe amdgpu`, then "
                                      : "";
  return warn("the partition mode is " + mode + ", so a GPU may be only a part of a card",
              {Fault::host,
               "for whole cards, with every GPU idle and outside any virtual machine: " +
                   join_memory + "`sudo amd-smi set --gpu all --compute-partition SPX`",
               "machine/partition-mode"});
}

Outcome check_xgmi(Machine& machine) {
  std::vector<Gpu> gpus = machine.visible;
  std::erase_if(gpus, [](const Gpu& gpu) {
    const InstinctCard* card = find_instinct_card(gpu.device_id);
    return card == nullptr || !card->is_meshed;
  });
  if (gpus.size() < 2) return std::nullopt;
  Strings lacking;
  for (const Gpu& gpu : gpus) {
    std::set<std::string> peers{gpu.node};
    for (Properties& link : links_of(machine, gpu)) {
      if (link["type"] == xgmi_link) peers.insert(std::to_string(link["node_to"]));
    }
    const auto unlinked =
        std::ranges::count_if(gpus, [&](const Gpu& peer) { return !peers.contains(peer.node); });
    if (unlinked > 0) lacking.push_back(gpu.address + " lacks " + counted(unlinked, "link"));
  }
  if (lacking.empty())
    return ok("every GPU is linked to the other " + std::to_string(gpus.size() - 1));
  return warn(listed(lacking) + ", so collectives take PCIe",
              {Fault::host,
               "check `amd-smi xgmi`; a link that stays down is a fault of the hardware, or of how "
               "a virtual machine was given its cards",
               ""});
}

}  // namespace hipguide::doctor
