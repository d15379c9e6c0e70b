// Reads the disassembler's text, so that the simulator holds no table of encodings.
#pragma once

#include <string_view>

#include "decode/instruction.hpp"

namespace hipguide::gpu {

/// The mnemonic in `text`, without an _e32, _e64, _dpp or _sdwa suffix.
std::string_view mnemonic(std::string_view text);

/// Fills in operands and modifiers from `instruction.text`. Fails on anything that it does not
/// know.
[[nodiscard]] bool parse_operands(Instruction& instruction, unsigned first_agpr);

}  // namespace hipguide::gpu
