// Moves data between registers and memory, for all the lanes of one instruction.
#pragma once

#include "hipguide/gpu/address_space.hpp"
#include "isa/opcode.hpp"

namespace hipguide::gpu {

enum class Space : u8 { global, lds, scratch, flat };

/// One lane's address, in a space other than flat.
struct Location {
  Space space;
  u64 address;
};

/// Each lane's address is its 64 bits of `high` and `low`, plus `bias`.
struct Addresses {
  Space space;
  LaneMask lanes;  ///< Those that take part.
  const Vgpr* low;
  const Vgpr* high;
  u64 bias;

  [[nodiscard]] Location of(unsigned lane) const {
    const u64 address = join((*low)[lane], (*high)[lane]) + bias;
    Space in = space;
    if (space == Space::flat) {
      in = Space::global;
      if (high_half(address) == high_half(lds_aperture)) in = Space::lds;
      if (high_half(address) == high_half(scratch_aperture)) in = Space::scratch;
    }
    return {in, in == Space::global ? address : low_half(address)};
  }
};

/// The load and the store that suit this host. They need at least one lane to take part.
Transfer loader();
Transfer storer();

struct AtomicOperands {
  const Vgpr* data;
  const Vgpr* compare;
  Vgpr* result;  ///< Null if the old values are not wanted.
};

/// Applies `opcode.combine` atomically, one lane after another.
void update(Wave& wave, const Addresses& at, const Opcode& opcode, AtomicOperands operands);

// The general forms, which check each lane by itself and so can say which one is at fault.
void load_each_lane(Wave& wave, const Addresses& at, Shape shape, Vgpr* data);
void store_each_lane(Wave& wave, const Addresses& at, Shape shape, const Vgpr* data);

}  // namespace hipguide::gpu
