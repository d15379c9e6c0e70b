#include "isa/vector.hpp"

#include <stdexcept>

#include "isa/arithmetic.hpp"
#include "run/float_mode.hpp"
#include "run/wave.hpp"

namespace hipguide::gpu {
namespace {

/// Room for a value of any type in every lane.
using Staging = std::array<Vgpr, 2>;

unsigned registers_in(Type type) { return is_wide(type) ? 2 : 1; }

/// Assembly lists the result, then the mask that the instruction writes, then the sources.
unsigned first_source(const Signature& signature) {
  return (signature.result == Type::none ? 0 : 1) + (signature.flags ? 1 : 0);
}

/// The commonest constants, already in every lane.
constexpr auto small_constants = [] {
  std::array<Vgpr, 33> table{};
  for (u32 value = 0; value < table.size(); ++value) table[value].fill(value);
  return table;
}();

const Vgpr* fetch(const Wave& wave, const Operand& operand, Type type, Staging& staging) {
  if (operand.is_vgpr()) return &wave.vgpr[operand.index];
  if (type == Type::flag) {
    expand_mask(staging[0], wave.scalar<u64>(operand));
  } else if (is_wide(type)) {
    const u64 value = wave.scalar<u64>(operand);
    broadcast(staging[0], low_half(value));
    broadcast(staging[1], high_half(value));
  } else if (operand.kind == Operand::Kind::constant && operand.value < small_constants.size()) {
    return &small_constants[operand.value];
  } else {
    broadcast(staging[0], wave.scalar<u32>(operand));
  }
  return staging.data();
}

void write_flags(Wave& wave, const Instruction& in, const Vgpr& flags, LaneMask lanes) {
  const LaneMask mask = pack_mask(flags) & lanes;
  wave.set_sgpr(in.operands[first_source(in.opcode->signature) - 1].index, mask);
  if (in.opcode->traits.writes_exec) wave.set_sgpr(reg::exec, mask);
}

template <class T, class Change>
void change_lanes(Vgpr* to, const Vgpr* from, Change change) {
#pragma GCC ivdep
  for (std::size_t lane = 0; lane < wave_size; ++lane) {
    write_lane<T>(to, lane, change(read_lane<T>(from, lane)));
  }
}

/// Rare, so compiled once and for any host.
template <class Change>
[[gnu::noinline]] void change_floats(Type type, Vgpr* to, const Vgpr* from, Change change) {
  if (type == Type::f16) change_lanes<f16>(to, from, change);
  if (type == Type::f32) change_lanes<f32>(to, from, change);
  if (type == Type::f64) change_lanes<f64>(to, from, change);
}

void flush_denormals(Type type, Vgpr* to, const Vgpr* from) {
  change_floats(type, to, from, [](auto value) { return flush_denormal(value); });
}

/// Moves the first source between lanes, and returns the lanes that may still be written.
LaneMask apply_dpp(const Dpp& dpp, LaneMask exec, Type type, const Vgpr* from, Staging& to) {
  LaneMask found = 0;
  for (unsigned lane = 0; lane < wave_size; ++lane) {
    const unsigned source = dpp.source_lane[lane];
    const bool valid = source != Dpp::no_lane && has_lane(exec, source);
    found |= (valid ? LaneMask{1} : 0) << lane;
    to[0][lane] = valid ? from[0][source] : 0;
    if (is_wide(type)) to[1][lane] = valid ? from[1][source] : 0;
  }
  return exec & dpp.enabled & (dpp.bound_ctrl ? all_lanes : found);
}

const Vgpr* select_field(const Vgpr* from, Field field, bool sign_extend, Staging& to) {
  const unsigned up = 32 - field.first - field.width;
  const unsigned down = 32 - field.width;
  if (sign_extend) {
    change_lanes<i32>(to.data(), from, [=](i32 value) { return value << up >> down; });
  } else {
    change_lanes<u32>(to.data(), from, [=](u32 value) { return value << up >> down; });
  }
  return to.data();
}

const Vgpr* change_sign(const Vgpr* from, const Operand& operand, Type type, Staging& to) {
  const u32 sign = is_narrow(type) ? sign_bit<f16> : sign_bit<f32>;
  const u32 keep = operand.absolute ? ~sign : ~0U;
  const u32 flip = operand.negate ? sign : 0;
  const unsigned top = registers_in(type) - 1;
  if (top != 0) merge(to[0], from[0], all_lanes);
  change_lanes<u32>(&to[top], &from[top], [=](u32 value) { return (value & keep) ^ flip; });
  return to.data();
}

void place_field(Vgpr& result, const Vgpr& old, Field field, Unused unused) {
  const unsigned spare = 32 - field.width;
  const u32 mask = ~0U >> spare << field.first;
  const u32 from_result = unused == Unused::sign_extend ? ~0U : mask;
  const u32 from_old = unused == Unused::preserve ? ~mask : 0;
  for (unsigned lane = 0; lane < wave_size; ++lane) {
    const auto extended = static_cast<u32>(static_cast<i32>(result[lane] << spare) >> spare);
    result[lane] = (extended << field.first & from_result) | (old[lane] & from_old);
  }
}

/// After s_set_gpr_idx_on, M0 offsets some operands: slots 0 to 2 are sources, 3 is the result.
/// One that lands outside the wave's registers is absent.
Operand indexed(const Wave& wave, Operand operand, unsigned slot) {
  const u32 m0 = wave.sgpr[reg::m0];
  if ((wave.mode() & mode::gpr_indexing) != 0 && operand.is_vgpr() && bits(m0, 12 + slot, 1) != 0) {
    operand.index += bits(m0, 0, 8);
    if (operand.index + operand.count > wave.vgpr.size()) return {};
  }
  return operand;
}

void finish_result(const Wave& wave, const Instruction& in, Staging& result) {
  const Type type = in.opcode->signature.result;
  if (const f32 scale = in.modifiers.output_scale; scale != 1) {
    change_floats(type, result.data(), result.data(),
                  [=]<class T>(T value) -> T { return value * static_cast<T>(scale); });
  }
  if (in.modifiers.clamp) {
    change_floats(type, result.data(), result.data(),
                  [](auto value) { return clamp_to_unit(value); });
  }
  if (flushes_results(wave.mode(), type)) flush_denormals(type, result.data(), result.data());
}

void execute_modified(Wave& wave, const Instruction& in) {
  const Signature& signature = in.opcode->signature;
  const Modifiers& modifiers = in.modifiers;
  LaneMask lanes = wave.exec();
  std::array<Staging, 4> staging;
  Staging moved;
  Staging result;
  Vgpr flags;
  LaneOperands operands{.sources = {}, .result = result.data(), .flags = &flags};

  for (unsigned i = 0; i < signature.arity; ++i) {
    const Operand source = indexed(wave, in.operands[first_source(signature) + i], i);
    const Type type = signature.sources[i];
    const Vgpr* value = fetch(wave, source, type, staging[i]);
    if (i == 0 && !modifiers.dpp.source_lane.empty()) {
      lanes = apply_dpp(modifiers.dpp, lanes, type, value, moved);
      value = moved.data();
    }
    if (!modifiers.source_field[i].whole()) {
      value = select_field(value, modifiers.source_field[i], source.sign_extend, staging[i]);
    }
    if (source.negate || source.absolute) value = change_sign(value, source, type, staging[i]);
    if (flushes_sources(wave.mode(), type)) {
      flush_denormals(type, staging[i].data(), value);
      value = staging[i].data();
    }
    operands.sources[i] = value;
  }

  if (const Rounding rounding = rounding_for(wave.mode(), signature.result);
      rounding == Rounding::nearest_even) {
    in.opcode->lanes(operands);
  } else {
    const HostRounding scope(rounding);
    in.opcode->lanes(operands);
  }

  if (const Operand target = indexed(wave, in.operands[0], 3); target.is_vgpr()) {
    Vgpr* registers = &wave.vgpr[target.index];
    finish_result(wave, in, result);
    if (!modifiers.result_field.whole()) {
      place_field(result[0], *registers, modifiers.result_field, modifiers.unused);
    }
    merge(registers[0], result[0], lanes);
    if (is_wide(signature.result)) merge(registers[1], result[1], lanes);
  }
  if (signature.flags) write_flags(wave, in, flags, lanes);
}

[[gnu::noinline]] void execute_in_special_mode(Wave& wave, const Instruction& in) {
  for_this_cpu<&execute_modified>()(wave, in);
}

/// The common case: no modifiers, and the default modes.
template <unsigned Arity, bool HasResult, bool HasFlags>
void execute_plain(Wave& wave, const Instruction& in) {
  if (wave.in_special_mode()) return execute_in_special_mode(wave, in);
  constexpr unsigned first = (HasResult ? 1 : 0) + (HasFlags ? 1 : 0);
  const Opcode& opcode = *in.opcode;
  const LaneMask exec = wave.exec();
  std::array<Staging, Arity> staging;
  Staging result;
  Vgpr flags;
  Vgpr* target = HasResult ? &wave.vgpr[in.operands[0].index] : nullptr;
  LaneOperands operands;
  operands.result = exec == all_lanes ? target : result.data();
  operands.flags = &flags;
  for (unsigned i = 0; i < Arity; ++i) {
    operands.sources[i] =
        fetch(wave, in.operands[first + i], opcode.signature.sources[i], staging[i]);
  }
  opcode.lanes(operands);
  if (HasResult && exec != all_lanes) {
    merge(target[0], result[0], exec);
    if (is_wide(opcode.signature.result)) merge(target[1], result[1], exec);
  }
  if (HasFlags) write_flags(wave, in, flags, exec);
}

Handler plain_handler(const Signature& signature) {
  if (signature.result == Type::none) return for_this_cpu<&execute_plain<2, false, true>>();
  if (signature.flags) {
    return signature.arity == 2 ? for_this_cpu<&execute_plain<2, true, true>>()
                                : for_this_cpu<&execute_plain<3, true, true>>();
  }
  const std::array by_arity{
      for_this_cpu<&execute_plain<1, true, false>>(),
      for_this_cpu<&execute_plain<2, true, false>>(),
      for_this_cpu<&execute_plain<3, true, false>>(),
      for_this_cpu<&execute_plain<4, true, false>>(),
  };
  return by_arity.at(signature.arity - 1);
}

/// op_sel picks the high half of 16-bit operands, which SDWA's fields can express too.
bool convert_op_sel(Instruction& in) {
  constexpr Field high{16, 16};
  const Signature& signature = in.opcode->signature;
  Modifiers& modifiers = in.modifiers;
  if (in.opcode->traits.keeps_half) {
    modifiers.result_field = {0, 16};
    modifiers.unused = Unused::preserve;
  }
  for (unsigned i = 0; i <= signature.arity; ++i) {
    if (bits<u32>(modifiers.op_sel, i, 1) == 0) continue;
    const bool is_result = i == signature.arity;
    if (!is_narrow(is_result ? signature.result : signature.sources[i])) return false;
    (is_result ? modifiers.result_field : modifiers.source_field[i]) = high;
    if (is_result) modifiers.unused = Unused::preserve;
  }
  return true;
}

}  // namespace

bool prepare_vector(Instruction& in) {
  const Signature& signature = in.opcode->signature;
  const Traits& traits = in.opcode->traits;
  const Modifiers& modifiers = in.modifiers;
  const bool scales = modifiers.output_scale != 1 || (modifiers.clamp && !traits.saturates);
  if ((scales && !is_float(signature.result)) || !convert_op_sel(in)) return false;

  Operand* sources = &in.operands[first_source(signature)];
  if (traits.accumulates) sources[signature.arity - 1] = in.operands[0];
  if (traits.reads_vcc) sources[signature.arity - 1] = Operand::sgpr(reg::vcc);
  bool modified = scales || !modifiers.result_field.whole() || !modifiers.dpp.source_lane.empty();
  for (unsigned i = 0; i < signature.arity; ++i) {
    if (!sources[i].present()) return false;
    sources[i].resolve(signature.sources[i]);
    modified |= sources[i].negate || sources[i].absolute || !modifiers.source_field[i].whole();
  }
  in.execute = modified ? for_this_cpu<&execute_modified>() : plain_handler(signature);
  return true;
}

void compute_row(const Wave& wave, const Instruction& in, const LaneOperands& operands) {
  if (!wave.in_special_mode() && !in.modifiers.clamp) return in.opcode->lanes(operands);
  const Signature& signature = in.opcode->signature;
  std::array<Vgpr, 4> flushed;
  Staging result;
  LaneOperands changed{.sources = operands.sources, .result = result.data(), .flags = nullptr};
  for (unsigned i = 0; i < signature.arity; ++i) {
    if (!flushes_sources(wave.mode(), signature.sources[i])) continue;
    flush_denormals(signature.sources[i], &flushed[i], operands.sources[i]);
    changed.sources[i] = &flushed[i];
  }
  const HostRounding scope(rounding_for(wave.mode(), signature.result));
  in.opcode->lanes(changed);
  finish_result(wave, in, result);
  *operands.result = result[0];
}

void VectorRows::add(std::string_view mnemonic, const Signature& signature, LaneFunction lanes,
                     Traits traits) const {
  traits.saturates = mnemonic.ends_with(" clamp");
  table_->add(
      mnemonic,
      {.prepare = &prepare_vector, .signature = signature, .traits = traits, .lanes = lanes});
}

void VectorRows::alias(std::string_view mnemonic, const std::string& earlier, Traits traits) const {
  const Opcode* row = table_->find(earlier);
  if (row == nullptr) throw std::logic_error("no row for " + earlier);
  add(mnemonic, row->signature, row->lanes, traits);
}

}  // namespace hipguide::gpu
