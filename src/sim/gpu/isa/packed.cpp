// Packed maths and mixed-precision FMA. Each instruction applies an ordinary row to the halves that
// op_sel and op_sel_hi pick.
#include <stdexcept>

#include "isa/small_floats.hpp"
#include "isa/vector.hpp"
#include "run/wave.hpp"

namespace hipguide::gpu {
namespace {

constexpr unsigned most_sources = 3;

template <class Value>
void fill(Vgpr& to, Value value_of) {
#pragma GCC ivdep
  for (std::size_t lane = 0; lane < wave_size; ++lane) to[lane] = value_of(lane);
}

bool has_bit(u8 list, unsigned source) { return bits<u32>(list, source, 1) != 0; }

/// One register of a pair.
const Vgpr& pick_dword(const Wave& wave, const Operand& source, bool high, Vgpr& staging) {
  if (source.is_vgpr()) return wave.vgpr[source.index + (high ? 1 : 0)];
  broadcast(staging, low_half(wave.scalar<u64>(source) >> (high ? 32 : 0)));
  return staging;
}

/// One half of a register, in the low bits.
const Vgpr& pick_word(const Wave& wave, const Operand& source, bool high, Vgpr& staging) {
  const Vgpr& whole = wave.vector(source, staging);
  if (!high) return whole;
  fill(staging, [&](std::size_t lane) { return whole[lane] >> 16; });
  return staging;
}

/// Computes the low or the high half of the result. Bits is u16 or u32.
template <class Bits>
void compute_half(const Wave& wave, const Instruction& in, bool high, Vgpr& result) {
  constexpr auto pick = sizeof(Bits) == 4 ? &pick_dword : &pick_word;
  const u8 select = high ? *in.modifiers.op_sel_hi : in.modifiers.op_sel;
  const u8 negate = high ? in.modifiers.neg_hi : in.modifiers.neg_lo;
  std::array<Vgpr, most_sources> staging;
  LaneOperands operands{.sources = {}, .result = &result, .flags = nullptr};
  for (unsigned i = 0; i < in.opcode->signature.arity; ++i) {
    const Vgpr& value = pick(wave, in.operands[1 + i], has_bit(select, i), staging[i]);
    operands.sources[i] = &value;
    if (!has_bit(negate, i)) continue;
    fill(staging[i], [&](std::size_t lane) { return value[lane] ^ sign_bit<Bits>; });
    operands.sources[i] = &staging[i];
  }
  compute_row(wave, in, operands);
}

template <class Bits>
void execute_packed(Wave& wave, const Instruction& in) {
  std::array<Vgpr, 2> halves;
  for (unsigned i = 0; i < 2; ++i) compute_half<Bits>(wave, in, i == 1, halves[i]);
  Vgpr* target = &wave.vgpr[in.operands[0].index];
  if constexpr (sizeof(Bits) == 4) {
    merge(target[1], halves[1], wave.exec());
  } else {
    fill(halves[0], [&](std::size_t lane) { return pack<u16>(halves[0][lane], halves[1][lane]); });
  }
  merge(target[0], halves[0], wave.exec());
}

/// A real constant is an f16 in the low half for f16 instructions, and an f32 for all others.
bool prepare_packed(Instruction& in) {
  const Signature& signature = in.opcode->signature;
  const Traits& traits = in.opcode->traits;
  Modifiers& modifiers = in.modifiers;
  if (traits.accumulates) in.operands[signature.arity] = in.operands[0];
  for (Operand& operand : in.operands) {
    operand.resolve(signature.result == Type::f16 ? Type::f16 : Type::b32);
  }
  modifiers.op_sel_hi = modifiers.op_sel_hi.value_or(0b111);
  const bool float_modifiers =
      (modifiers.clamp && !traits.saturates) || modifiers.neg_lo != 0 || modifiers.neg_hi != 0;
  return (is_float(signature.result) || !float_modifiers) && prepare_plain(in);
}

void execute_packed_move(Wave& wave, const Instruction& in) {
  std::array<Vgpr, 2> halves;
  for (unsigned i = 0; i < 2; ++i) {
    const bool high = has_bit(in.modifiers.op_sel, i);
    merge(halves[i], pick_dword(wave, in.operands[1 + i], high, halves[i]), all_lanes);
  }
  for (unsigned i = 0; i < 2; ++i) {
    merge(wave.vgpr[in.operands[0].index + i], halves[i], wave.exec());
  }
}

// In v_fma_mix, op_sel_hi marks the sources that are f16, and op_sel picks their half.
bool prepare_mixed(Instruction& in) {
  in.modifiers.op_sel_hi = in.modifiers.op_sel_hi.value_or(0);
  for (unsigned i = 0; i < most_sources; ++i) {
    in.operands[1 + i].resolve(has_bit(*in.modifiers.op_sel_hi, i) ? Type::f16 : Type::f32);
  }
  return true;
}

void compute_mixed(const Wave& wave, const Instruction& in, Vgpr& result) {
  std::array<Vgpr, most_sources> staging;
  LaneOperands operands{.sources = {}, .result = &result, .flags = nullptr};
  for (unsigned i = 0; i < most_sources; ++i) {
    const Operand& source = in.operands[1 + i];
    const bool is_half = has_bit(*in.modifiers.op_sel_hi, i);
    Vgpr& value = staging[i];
    merge(value, pick_word(wave, source, is_half && has_bit(in.modifiers.op_sel, i), value),
          all_lanes);
    if (is_half) {
      fill(value, [&](std::size_t lane) { return to_bits<f32>(from_bits<f16>(value[lane])); });
    }
    const u32 keep = source.absolute ? ~sign_bit<f32> : ~0U;
    const u32 flip = source.negate ? sign_bit<f32> : 0;
    fill(value, [&](std::size_t lane) { return (value[lane] & keep) ^ flip; });
    operands.sources[i] = &value;
  }
  compute_row(wave, in, operands);
}

void execute_mixed(Wave& wave, const Instruction& in) {
  Vgpr result;
  compute_mixed(wave, in, result);
  merge(wave.vgpr[in.operands[0].index], result, wave.exec());
}

/// Rounds the f32 result again, into the half of the destination that starts at bit `First`.
template <unsigned First>
void execute_mixed_to_half(Wave& wave, const Instruction& in) {
  Vgpr result;
  for_this_cpu<&compute_mixed>()(wave, in, result);
  Vgpr& target = wave.vgpr[in.operands[0].index];
  const bool flushes = flushes_results(wave.mode(), Type::f16);
  const HostRounding scope(rounding_for(wave.mode(), Type::f16));
  fill(result, [&](std::size_t lane) {
    const auto half = static_cast<f16>(from_bits<f32>(result[lane]));
    const u32 raw = to_bits(flushes ? flush_denormal(half) : half);
    return (target[lane] & ~(0xffffU << First)) | raw << First;
  });
  merge(target, result, wave.exec());
}

class DerivedRows {
 public:
  explicit DerivedRows(OpcodeTable& table) : table_(&table) {}

  /// Also adds the saturating form, if the ordinary row has one.
  void packed(const std::string& mnemonic, const std::string& ordinary, Traits traits = {}) const {
    Opcode opcode = row(ordinary);
    opcode.execute = is_narrow(opcode.signature.result) ? for_this_cpu<&execute_packed<u16>>()
                                                        : for_this_cpu<&execute_packed<u32>>();
    opcode.prepare = &prepare_packed;
    opcode.traits = traits;
    table_->add(mnemonic, opcode);
    if (table_->find(ordinary + " clamp") != nullptr) {
      packed(mnemonic + " clamp", ordinary + " clamp", {.saturates = true});
    }
  }

  void mixed(std::string_view mnemonic, Handler handler) const {
    Opcode opcode = row("v_fma_f32");
    opcode.execute = handler;
    opcode.prepare = &prepare_mixed;
    table_->add(mnemonic, opcode);
  }

 private:
  [[nodiscard]] const Opcode& row(const std::string& mnemonic) const {
    const Opcode* opcode = table_->find(mnemonic);
    if (opcode == nullptr) throw std::logic_error("no row for " + mnemonic);
    return *opcode;
  }

  OpcodeTable* table_;
};

}  // namespace

void add_packed(OpcodeTable& table) {
  const DerivedRows rows(table);
  rows.packed("v_pk_add_f32", "v_add_f32");
  rows.packed("v_pk_mul_f32", "v_mul_f32");
  rows.packed("v_pk_fma_f32", "v_fma_f32");
  table.add("v_pk_mov_b32",
            {.execute = for_this_cpu<&execute_packed_move>(), .prepare = &prepare_plain});

  rows.packed("v_pk_add_f16", "v_add_f16");
  rows.packed("v_pk_mul_f16", "v_mul_f16");
  rows.packed("v_pk_fma_f16", "v_fma_f16");
  rows.packed("v_pk_fmac_f16", "v_fma_f16", {.accumulates = true});
  rows.packed("v_pk_min_f16", "v_min_f16");
  rows.packed("v_pk_max_f16", "v_max_f16");

  rows.packed("v_pk_add_u16", "v_add_u16");
  rows.packed("v_pk_add_i16", "v_add_i16");
  rows.packed("v_pk_sub_u16", "v_sub_u16");
  rows.packed("v_pk_sub_i16", "v_sub_i16");
  rows.packed("v_pk_mul_lo_u16", "v_mul_lo_u16");
  rows.packed("v_pk_mad_u16", "v_mad_u16");
  rows.packed("v_pk_mad_i16", "v_mad_i16");
  rows.packed("v_pk_min_u16", "v_min_u16");
  rows.packed("v_pk_min_i16", "v_min_i16");
  rows.packed("v_pk_max_u16", "v_max_u16");
  rows.packed("v_pk_max_i16", "v_max_i16");
  rows.packed("v_pk_lshlrev_b16", "v_lshlrev_b16");
  rows.packed("v_pk_lshrrev_b16", "v_lshrrev_b16");
  rows.packed("v_pk_ashrrev_i16", "v_ashrrev_i16");

  rows.mixed("v_fma_mix_f32", for_this_cpu<&execute_mixed>());
  rows.mixed("v_fma_mixlo_f16", for_this_cpu<&execute_mixed_to_half<0>>());
  rows.mixed("v_fma_mixhi_f16", for_this_cpu<&execute_mixed_to_half<16>>());
}

}  // namespace hipguide::gpu
