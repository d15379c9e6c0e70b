// Dot products of the fields of two registers, added to a third.
#include "isa/arithmetic.hpp"
#include "isa/vector.hpp"
#include "run/wave.hpp"

namespace hipguide::gpu {
namespace {

/// The exact sum. T is i32 or u32, and gives the fields their sign.
template <unsigned Width, class T>
i64 dot(T a, T b, T c) {
  using Sum = std::conditional_t<Width == 16, i64, T>;
  Sum sum = 0;
  for (unsigned at = 0; at < 32; at += Width) {
    sum += Sum{extract_field(a, at, Width)} * extract_field(b, at, Width);
  }
  return i64{sum} + c;
}

template <unsigned Width, class T>
void add_integer_dot(VectorRows row, const std::string& mnemonic) {
  row(mnemonic, [](T a, T b, T c) { return low_half(dot<Width>(a, b, c)); });
  row(mnemonic + " clamp", [](T a, T b, T c) { return saturate<T>(dot<Width>(a, b, c)); });
}

/// Rounds once. It has no f32 denormals in any mode.
f32 dot_of_halves(u32 a, u32 b, f32 c) {
  const auto product = [=](unsigned at) -> f64 {
    return static_cast<f32>(from_bits<f16>(a >> at)) * static_cast<f32>(from_bits<f16>(b >> at));
  };
  return flush_denormal(static_cast<f32>(product(0) + product(16) + flush_denormal(c)));
}

/// v_dot2_f32_f16 can negate each half of a source, which no other row's handler does.
void execute_with_signs(Wave& wave, const Instruction& in) {
  std::array<Vgpr, 3> sources;
  Vgpr result;
  LaneOperands operands{.sources = {}, .result = &result, .flags = nullptr};
  for (unsigned i = 0; i < sources.size(); ++i) {
    const u32 low = bits<u32>(in.modifiers.neg_lo, i, 1);
    const u32 flip = i == 2 ? low << 31 : low << 15 | bits<u32>(in.modifiers.neg_hi, i, 1) << 31;
    sources[i] = wave.vector(in.operands[1 + i], sources[i]);
    for (u32& lane : sources[i]) lane ^= flip;
    operands.sources[i] = &sources[i];
  }
  compute_row(wave, in, operands);
  merge(wave.vgpr[in.operands[0].index], result, wave.exec());
}

bool prepare_dot_of_halves(Instruction& in) {
  in.operands[1].resolve(Type::f16);
  in.operands[2].resolve(Type::f16);
  if (in.modifiers.op_sel_hi || !prepare_vector(in)) return false;
  if (in.modifiers.neg_lo != 0 || in.modifiers.neg_hi != 0) in.execute = &execute_with_signs;
  return true;
}

void add_float_dots(OpcodeTable& table) {
  const auto meaning = [](u32 a, u32 b, f32 c) { return dot_of_halves(a, b, c); };
  using Row = Unpack<VectorRow, std::remove_const_t<decltype(meaning)>>::type;
  Opcode opcode{.prepare = &prepare_dot_of_halves,
                .signature = Row::signature,
                .lanes = for_this_cpu<&Row::lanes>()};
  table.add("v_dot2_f32_f16", opcode);
  opcode.traits.accumulates = true;
  table.add("v_dot2c_f32_f16", opcode);
}

}  // namespace

void add_dot_products(OpcodeTable& table) {
  const VectorRows row(table);
  add_integer_dot<16, i32>(row, "v_dot2_i32_i16");
  add_integer_dot<16, u32>(row, "v_dot2_u32_u16");
  add_integer_dot<8, i32>(row, "v_dot4_i32_i8");
  add_integer_dot<8, u32>(row, "v_dot4_u32_u8");
  add_integer_dot<4, i32>(row, "v_dot8_i32_i4");
  add_integer_dot<4, u32>(row, "v_dot8_u32_u4");
  row.alias("v_dot2c_i32_i16", "v_dot2_i32_i16", {.accumulates = true});
  row.alias("v_dot4c_i32_i8", "v_dot4_i32_i8", {.accumulates = true});
  row.alias("v_dot8c_i32_i4", "v_dot8_i32_i4", {.accumulates = true});
  add_float_dots(table);
}

}  // namespace hipguide::gpu
