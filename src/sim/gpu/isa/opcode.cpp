#include "isa/opcode.hpp"

#include <stdexcept>

namespace hipguide::gpu {

void OpcodeTable::add(std::string_view mnemonic, const Opcode& opcode) {
  if (!rows_.emplace(mnemonic, opcode).second) {
    throw std::logic_error("two rows for " + std::string(mnemonic));
  }
}

const Opcode* OpcodeTable::find(const std::string& mnemonic) const {
  const auto row = rows_.find(mnemonic);
  return row == rows_.end() ? nullptr : &row->second;
}

const OpcodeTable& opcodes() {
  // Never destroyed: a program may launch kernels from its own static destructors.
  static const OpcodeTable* const all = [] {
    auto* table = new OpcodeTable;
    add_control(*table);
    add_scalar_alu(*table);
    add_scalar_memory(*table);
    add_vector_integer(*table);
    add_vector_float(*table);
    add_vector_half(*table);
    add_packed(*table);
    add_dot_products(*table);
    add_fp8(*table);
    add_matrix(*table);
    add_vector_compare(*table);
    add_cross_lane(*table);
    add_vector_memory(*table);
    return table;
  }();
  return *all;
}

bool prepare_plain(Instruction& in) {
  for (Operand& operand : in.operands) operand.resolve(Type::b32);
  return in.modifiers.dpp.source_lane.empty() && in.modifiers.result_field.whole() &&
         in.modifiers.source_field[0].whole();
}

}  // namespace hipguide::gpu
