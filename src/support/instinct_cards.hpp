// AMD's Instinct cards by PCI device id, as libdrm's amdgpu.ids names them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace hipguide {

struct InstinctCard {
  uint64_t device_id;
  std::string_view name;
  bool is_meshed;  // Its board links every card to every other by xGMI.
};

inline constexpr auto instinct_cards = std::to_array<InstinctCard>({
    {0x738c, "MI100", false},
    {0x7408, "MI250X", false},
    {0x740c, "MI250", false},
    {0x740f, "MI210", false},
    {0x74a0, "MI300A", true},
    {0x74a1, "MI300X", true},
    {0x74a2, "MI308X", true},
    {0x74a5, "MI325X", true},
    {0x74a8, "MI308X", true},
    {0x74a9, "MI300X HF", true},
    {0x74b5, "MI300X VF", true},
    {0x74b6, "MI308X VF", true},
    {0x74bd, "MI300X HF", true},
    {0x75a0, "MI350X", true},
    {0x75a3, "MI355X", true},
    {0x75b0, "MI350X VF", true},
    {0x75b3, "MI355X VF", true},
});

// Null for any other device.
inline const InstinctCard* find_instinct_card(uint64_t device_id) {
  const auto* found = std::ranges::find(instinct_cards, device_id, &InstinctCard::device_id);
  return found == instinct_cards.end() ? nullptr : found;
}

inline bool is_mi300x(uint64_t device_id) {
  const InstinctCard* card = find_instinct_card(device_id);
  return card != nullptr && card->name.starts_with("MI300X");
}

}  // namespace hipguide
