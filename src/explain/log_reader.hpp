#pragma once

#include <string>

#include "explain/log_cleaner.hpp"

namespace hipguide {

// Streams a log of any size, "-" being stdin. It may be gzip, and UTF-8 or UTF-16.
void read_log(const std::string& path, const LineHandler& handler);

}  // namespace hipguide
