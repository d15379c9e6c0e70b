#include "run/global_memory.hpp"

#include "report/incident.hpp"

namespace hipguide::gpu {

void GlobalMemory::hold() {
  const u64 generation = view_.emplace(*space_).generation();
  if (generation != generation_) recent_ = {};
  generation_ = generation;
}

const Region* GlobalMemory::look_up(u64 address) {
  const std::optional<Region> span = view().accessible(address);
  if (!span) return nullptr;
  return &(recent_[next_evicted_++ % recent_.size()] = *span);
}

std::byte* GlobalMemory::pointer_across_spans(u64 address, unsigned bytes, Direction direction,
                                              std::optional<u8> lane) {
  const auto refuse = [&](Fault::Kind kind, const char* what, const char* why) {
    Incident incident(kind, what + describe_access(direction, bytes, address) + why, address);
    incident.lane = lane;
    incident.names_allocation = true;
    return incident;
  };
  std::byte* start = nullptr;
  for (unsigned i = 0; i < bytes; ++i) {
    const std::optional<Region> region = view().find(address + i);
    std::byte* host = region ? region->host + (address + i - region->address) : nullptr;
    if (i == 0) start = host;
    if (!region || host != start + i) {
      throw refuse(Fault::Kind::memory, "memory fault: ", ", which is not mapped");
    }
    if (direction != Direction::read && !region->writable) {
      Incident incident = refuse(Fault::Kind::memory, "memory fault: ", ", which is read-only");
      incident.fault.read_only = true;
      throw incident;
    }
    if ((lane || i == 0) && span_at(address + i) == nullptr) {
      throw refuse(Fault::Kind::out_of_bounds, "out-of-bounds ", "");
    }
  }
  return start;
}

}  // namespace hipguide::gpu
