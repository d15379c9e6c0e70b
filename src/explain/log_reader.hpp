#pragma once

#include <string>

#include "explain/log_cleaner.hpp"

namespace hipguide {

// Streams a log of any size, "-" being stdin. It may be compressed, and UTF-8 or UTF-16.
// Returns a warning if only its start could be read, and otherwise nothing.
std::string read_log(const std::string& path, const LineHandler& handler);

}  // namespace hipguide
