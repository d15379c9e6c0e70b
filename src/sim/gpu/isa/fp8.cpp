// Conversions between f32 and the two 8-bit formats: fp8 is e4m3fnuz, and bf8 is e5m2fnuz.
#include "isa/small_floats.hpp"
#include "isa/vector.hpp"
#include "run/wave.hpp"

namespace hipguide::gpu {
namespace {

/// MODE.FP16_OVFL: a finite value that is too large becomes the largest code, and not NaN.
bool saturates(const Wave& wave) { return bits(wave.mode(), 23, 1) != 0; }

f32 real_source(const Wave& wave, const Operand& source, unsigned lane) {
  const u32 raw = wave.lane_value(source, lane) & (source.absolute ? ~sign_bit<f32> : ~0U);
  return from_bits<f32>(raw ^ (source.negate ? sign_bit<f32> : 0));
}

/// Writes the field that prepare_narrowing chose, and keeps the rest of the destination.
template <class Code>
void write_codes(Wave& wave, const Instruction& in, Code code_of) {
  const Field field = in.modifiers.result_field;
  const u32 mask = ((1U << field.width) - 1) << field.first;
  Vgpr& target = wave.vgpr[in.operands[0].index];
  for_each_lane(wave.exec(), [&](unsigned lane) {
    target[lane] = (target[lane] & ~mask) | code_of(lane) << field.first;
  });
}

template <class Format>
void execute_nearest(Wave& wave, const Instruction& in) {
  write_codes(wave, in, [&](unsigned lane) {
    return Format::nearest(real_source(wave, in.operands[1], lane), saturates(wave)) |
           Format::nearest(real_source(wave, in.operands[2], lane), saturates(wave)) << 8;
  });
}

template <class Format>
void execute_stochastic(Wave& wave, const Instruction& in) {
  write_codes(wave, in, [&](unsigned lane) {
    return Format::stochastic(real_source(wave, in.operands[1], lane),
                              wave.lane_value(in.operands[2], lane), saturates(wave));
  });
}

/// What op_sel lists after the two sources is the number of a word or a byte of the destination.
template <u8 Width>
bool prepare_narrowing(Instruction& in) {
  Modifiers& modifiers = in.modifiers;
  if (!prepare_plain(in) || modifiers.clamp || modifiers.output_scale != 1) return false;
  modifiers.result_field = {static_cast<u8>((modifiers.op_sel >> 2) * Width), Width};
  return true;
}

/// `name` is "fp8" or "bf8".
template <class Format>
void add_format(OpcodeTable& table, const std::string& name) {
  const VectorRows row(table);
  row("v_cvt_f32_" + name, [](u32 a) { return Format::decode(bits(a, 0, 8)); });
  row("v_cvt_pk_f32_" + name, [](u32 a) {
    return join(to_bits(Format::decode(bits(a, 0, 8))), to_bits(Format::decode(bits(a, 8, 8))));
  });
  table.add("v_cvt_pk_" + name + "_f32",
            {.execute = &execute_nearest<Format>, .prepare = &prepare_narrowing<16>});
  table.add("v_cvt_sr_" + name + "_f32",
            {.execute = &execute_stochastic<Format>, .prepare = &prepare_narrowing<8>});
}

}  // namespace

void add_fp8(OpcodeTable& table) {
  add_format<Fp8>(table, "fp8");
  add_format<Bf8>(table, "bf8");
}

}  // namespace hipguide::gpu
