// Which process of a job wrote a line or a file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "support/text.hpp"

namespace hipguide {

std::optional<uint64_t> rank_in(const std::string& line);

// The same for a process's output and its errors.
std::string process_of(const std::string& file);

// The same for the files of all ranks.
std::string shape_of(const std::string& file);

// Empty if another process among `files` has the number too: it is then a node's own, or a count
// of restarts.
std::optional<uint64_t> rank_in_name(const std::string& file, const Strings& files);

}  // namespace hipguide
