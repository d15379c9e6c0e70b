// Field positions and opcodes follow "Microcode Formats" in AMD's CDNA 3 ISA manual.
#include "scan/binary/instructions.hpp"

#include <bitset>
#include <cstring>

namespace hipguide::binary {
namespace {

enum class Encoding : uint8_t { vop, sop1, sop2, sopc, sopk, sopp, smem, vop3, flat, other_memory };

constexpr uint32_t literal_operand = 255;
constexpr uint32_t s_trap_2 = 0xbf920002;
constexpr uint32_t s_endpgm = 0xbf810000;

constexpr uint32_t bits(uint32_t word, int high, int low) {
  return word << (31 - high) >> (31 - high + low);
}

Encoding encoding_of(uint32_t word) {
  if (word >> 31 == 0) return Encoding::vop;
  if (word >> 23 == 0x17d) return Encoding::sop1;
  if (word >> 23 == 0x17e) return Encoding::sopc;
  if (word >> 23 == 0x17f) return Encoding::sopp;
  if (word >> 28 == 0xb) return Encoding::sopk;
  if (word >> 30 == 2) return Encoding::sop2;
  if (word >> 26 == 0x30) return Encoding::smem;
  if (word >> 26 == 0x34) return Encoding::vop3;
  return word >> 26 == 0x37 ? Encoding::flat : Encoding::other_memory;
}

bool has_second_word(uint32_t word, Encoding encoding) {
  switch (encoding) {
    case Encoding::vop: {
      constexpr uint32_t sdwa = 249, dpp = 250;
      const uint32_t source = bits(word, 8, 0);
      const uint32_t opcode = bits(word, 30, 25);
      const bool has_constant = opcode == 23 || opcode == 24 || opcode == 36 || opcode == 37;
      return source == literal_operand || source == sdwa || source == dpp || has_constant;
    }
    case Encoding::sop1:
      return bits(word, 7, 0) == literal_operand;
    case Encoding::sop2:
    case Encoding::sopc:
      return bits(word, 7, 0) == literal_operand || bits(word, 15, 8) == literal_operand;
    case Encoding::sopk:
      return bits(word, 27, 23) == 20;  // s_setreg_imm32_b32
    default:
      return encoding != Encoding::sopp;
  }
}

class Observer {
 public:
  explicit Observer(std::optional<uint64_t> assert_fail) : assert_fail_(assert_fail) {}

  const Behaviour& behaviour() const { return seen_; }

  void see(uint64_t address, Encoding encoding, uint32_t word, uint32_t second_word) {
    constexpr uint32_t s_getpc_b64 = 28, s_setpc_b64 = 29, s_swappc_b64 = 30, s_call_b64 = 21;
    constexpr uint32_t s_cbranch_scc0 = 4, s_cbranch_execnz = 9, scratch_segment = 1;
    switch (encoding) {
      case Encoding::sop1:
        if (bits(word, 15, 8) == s_getpc_b64) after_getpc_ = address + 4;
        seen_.branches |= bits(word, 15, 8) == s_setpc_b64;
        seen_.calls += bits(word, 15, 8) == s_swappc_b64;
        break;
      case Encoding::sop2:
        // A function's address is s_getpc_b64 plus the literal of the next instruction.
        seen_.assertions +=
            address == after_getpc_ && address + static_cast<int32_t>(second_word) == assert_fail_;
        loaded_[bits(word, 22, 16)] = loaded_[bits(word, 7, 0)] || loaded_[bits(word, 15, 8)];
        break;
      case Encoding::sopk:
        seen_.calls += bits(word, 27, 23) == s_call_b64;
        break;
      case Encoding::sopp:
        seen_.ends |= word == s_endpgm;
        seen_.traps |= word == s_trap_2;
        seen_.branches |=
            bits(word, 22, 16) >= s_cbranch_scc0 && bits(word, 22, 16) <= s_cbranch_execnz;
        break;
      case Encoding::smem:
        see_scalar_memory(word);
        break;
      case Encoding::flat:
        seen_.uses_memory |= bits(word, 15, 14) != scratch_segment;
        break;
      default:
        seen_.uses_memory |= encoding == Encoding::other_memory;
    }
  }

 private:
  // Arguments are read through a pointer that the kernel starts with, and data through one that
  // it has loaded.
  void see_scalar_memory(uint32_t word) {
    constexpr uint32_t s_load_dwordx16 = 4;
    const uint32_t opcode = bits(word, 25, 18);
    if (opcode > s_load_dwordx16 || loaded_[2 * bits(word, 5, 0)]) {
      seen_.uses_memory = true;
      return;
    }
    for (uint32_t index = 0; index < 1U << opcode; ++index) loaded_.set(bits(word, 12, 6) + index);
  }

  std::optional<uint64_t> assert_fail_;
  std::optional<uint64_t> after_getpc_;
  std::bitset<256> loaded_;  // The scalar registers whose values come from memory.
  Behaviour seen_;
};

}  // namespace

Behaviour behaviour_of(std::string_view code, uint64_t address,
                       std::optional<uint64_t> assert_fail) {
  const auto word_at = [&](size_t at) {
    uint32_t word = 0;
    if (at + sizeof word <= code.size()) std::memcpy(&word, &code[at], sizeof word);
    return word;
  };
  Observer observer(assert_fail);
  for (size_t at = 0; at < code.size();) {
    const uint32_t word = word_at(at);
    const Encoding encoding = encoding_of(word);
    observer.see(address + at, encoding, word, word_at(at + 4));
    at += has_second_word(word, encoding) ? 8 : 4;
  }
  return observer.behaviour();
}

}  // namespace hipguide::binary
