// Colour, for a terminal that wants it.
#pragma once

#include <unistd.h>

#include <string>

#include "support/files.hpp"

namespace hipguide {

enum class Style : uint8_t { bold = 1, faint = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

// `text` for stdout. It stays plain in a pipe, and under NO_COLOR.
inline std::string styled(Style style, const std::string& text) {
  static const bool colour = isatty(STDOUT_FILENO) != 0 &&
                             environment_variable("NO_COLOR").empty() &&
                             environment_variable("TERM") != "dumb";
  return colour ? "\033[" + std::to_string(static_cast<int>(style)) + "m" + text + "\033[0m" : text;
}

}  // namespace hipguide
