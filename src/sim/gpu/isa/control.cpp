// Branches, calls, barriers, waits, messages and hardware registers.
// While a block runs, Wave::pc already holds the address after it.
#include <atomic>
#include <chrono>

#include "isa/opcode.hpp"
#include "report/incident.hpp"
#include "run/context.hpp"
#include "run/workgroup.hpp"

namespace hipguide::gpu {
namespace {

void jump(Wave& wave, const Instruction& in) {
  wave.pc += static_cast<u64>(i64{static_cast<i16>(in.immediate())} * 4);
}

template <class Condition>
void add_branch(OpcodeTable& table, std::string_view mnemonic, Condition /*taken*/) {
  const auto execute = [](Wave& wave, const Instruction& in) {
    if (Condition{}(wave)) jump(wave, in);
  };
  table.add(mnemonic, {.execute = execute, .unit = Unit::branch, .ends_block = true});
}

void add_branches(OpcodeTable& table) {
  add_branch(table, "s_branch", [](const Wave&) { return true; });
  add_branch(table, "s_cbranch_scc0", [](const Wave& wave) { return !wave.scc(); });
  add_branch(table, "s_cbranch_scc1", [](const Wave& wave) { return wave.scc(); });
  add_branch(table, "s_cbranch_vccz", [](const Wave& wave) { return wave.vcc() == 0; });
  add_branch(table, "s_cbranch_vccnz", [](const Wave& wave) { return wave.vcc() != 0; });
  add_branch(table, "s_cbranch_execz", [](const Wave& wave) { return wave.exec() == 0; });
  add_branch(table, "s_cbranch_execnz", [](const Wave& wave) { return wave.exec() != 0; });

  const auto row = [&](std::string_view mnemonic, Handler execute) {
    table.add(mnemonic, {.execute = execute, .unit = Unit::branch, .ends_block = true});
  };
  row("s_setpc_b64",
      [](Wave& wave, const Instruction& in) { wave.pc = wave.scalar<u64>(in.operands[0]); });
  row("s_swappc_b64", [](Wave& wave, const Instruction& in) {
    const u64 target = wave.scalar<u64>(in.operands[1]);
    wave.set_sgpr(in.operands[0].index, wave.pc);
    wave.pc = target;
  });
  row("s_call_b64", [](Wave& wave, const Instruction& in) {
    wave.set_sgpr(in.operands[0].index, wave.pc);
    jump(wave, in);
  });
}

void trap(Wave& /*wave*/, const Instruction& in) {
  constexpr unsigned debug_trap = 3;  // Does nothing unless a debugger is attached.
  const unsigned id = bits(in.encoding, 0, 8);
  if (id == debug_trap) return;
  Incident incident(Fault::Kind::trap, "the kernel trapped, as it does on a failed assert or abort",
                    in.address);
  incident.fault.trap_id = id;
  throw incident;
}

void send_message(Wave& wave, const Instruction& in) {
  constexpr u16 interrupt = 1;
  if (in.immediate() != interrupt) throw unsupported_instruction(in);
  wave.context->interrupts.push_back(wave.sgpr[reg::m0]);
}

/// The operand written hwreg(id, first, width).
struct HardwareField {
  enum Id : u8 { mode = 1, hw_id = 4, xcc_id = 20 };

  explicit HardwareField(const Instruction& in)
      : id(bits(in.encoding, 0, 6)),
        first(bits(in.encoding, 6, 5)),
        width(bits(in.encoding, 11, 5) + 1) {}

  u32 id;
  u32 first;
  u32 width;
};

/// Deals workgroups to 8 dies, then to 4 shader engines, then to compute units.
u32 hardware_register(const Wave& wave, const Instruction& in, u32 id) {
  const u64 group = wave.group->number();
  switch (id) {
    case HardwareField::mode:
      return wave.mode();
    case HardwareField::xcc_id:
      return group % 8;
    case HardwareField::hw_id:
      return (wave.index / 4) | (wave.index % 4) << 4 | (group / 32 % 9) << 8 |
             (group / 8 % 4) << 13;
    default:
      throw unsupported_instruction(in);
  }
}

void get_register(Wave& wave, const Instruction& in) {
  const HardwareField field(in);
  wave.set_sgpr(in.operands[0].index,
                bits(hardware_register(wave, in, field.id), field.first, field.width));
}

void set_register(Wave& wave, const Instruction& in) {
  const HardwareField field(in);
  if (field.id != HardwareField::mode) throw unsupported_instruction(in);
  const u32 mask = bits(~0U, 0, field.width) << field.first;
  wave.set_mode((wave.mode() & ~mask) | (wave.scalar<u32>(in.operands[1]) << field.first & mask));
}

void set_index(Wave& wave, const Instruction& in) {
  wave.sgpr[reg::m0] = (wave.sgpr[reg::m0] & ~0xffU) | (wave.scalar<u32>(in.operands[0]) & 0xff);
}

void start_indexing(Wave& wave, const Instruction& in) {
  set_index(wave, in);
  wave.sgpr[reg::m0] = (wave.sgpr[reg::m0] & ~0xf000U) | bits(in.encoding, 8, 4) << 12;
  wave.set_mode(wave.mode() | mode::gpr_indexing);
}

/// The host's clock, at the rate of one of the chip's.
template <std::intmax_t Megahertz>
void read_clock(Wave& wave, const Instruction& in) {
  using Ticks = std::chrono::duration<u64, std::ratio<1, Megahertz * 1'000'000>>;
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  wave.set_sgpr(in.operands[0].index, std::chrono::duration_cast<Ticks>(now).count());
}

void do_nothing(Wave& /*wave*/, const Instruction& /*in*/) {}

}  // namespace

void add_control(OpcodeTable& table) {
  add_branches(table);

  const auto stop = [&](std::string_view mnemonic, Handler execute) {
    table.add(mnemonic, {.execute = execute, .unit = Unit::other, .ends_block = true});
  };
  stop("s_endpgm", [](Wave& wave, const Instruction&) { wave.state = Wave::State::ended; });
  stop("s_barrier", [](Wave& wave, const Instruction&) { wave.state = Wave::State::at_barrier; });
  stop("s_trap", &trap);

  const auto row = [&](std::string_view mnemonic, Unit unit, Handler execute) {
    table.add(mnemonic, {.execute = execute, .prepare = &prepare_plain, .unit = unit});
  };
  row("s_getpc_b64", Unit::salu, [](Wave& wave, const Instruction& in) {
    wave.set_sgpr(in.operands[0].index, in.address + in.size);
  });
  row("s_getreg_b32", Unit::salu, &get_register);
  row("s_setreg_b32", Unit::salu, &set_register);
  row("s_setreg_imm32_b32", Unit::salu, &set_register);
  row("s_set_gpr_idx_on", Unit::salu, &start_indexing);
  row("s_set_gpr_idx_idx", Unit::salu, &set_index);
  row("s_set_gpr_idx_off", Unit::salu,
      [](Wave& wave, const Instruction&) { wave.set_mode(wave.mode() & ~mode::gpr_indexing); });
  row("s_sendmsg", Unit::other, &send_message);
  row("s_memtime", Unit::smem, &read_clock<2100>);
  row("s_memrealtime", Unit::smem, &read_clock<100>);

  // Every access completes at once, so there is nothing to wait for.
  for (const char* mnemonic : {"s_waitcnt", "s_nop", "v_nop"}) {
    row(mnemonic, Unit::wait, &do_nothing);
  }
  for (const char* mnemonic : {"s_setprio", "s_wakeup", "s_icache_inv", "s_dcache_inv",
                               "s_dcache_inv_vol", "s_dcache_wb", "s_dcache_wb_vol"}) {
    row(mnemonic, Unit::other, &do_nothing);
  }
  // There are no caches, but these are how a fence is compiled, and host threads need one too.
  for (const char* mnemonic : {"buffer_wbl2", "buffer_inv"}) {
    row(mnemonic, Unit::other,
        [](Wave&, const Instruction&) { std::atomic_thread_fence(std::memory_order_seq_cst); });
  }
  table.add("s_sleep", {.execute = &do_nothing,
                        .prepare = [](Instruction& in) { return in.polls = true; },
                        .unit = Unit::other});
}

}  // namespace hipguide::gpu
