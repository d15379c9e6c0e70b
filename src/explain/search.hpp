// Finds the probes in a stream of lines, in linear time and fixed memory.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "explain/log_cleaner.hpp"
#include "explain/rules.hpp"

namespace hipguide {

inline constexpr size_t longest_wrap = 6;  // Lines.
inline constexpr uint64_t highest_count = 10'000;
inline constexpr size_t longest_excerpt = 400;

struct Sighting {
  uint64_t count = 0;     // It stops at highest_count.
  uint64_t position = 0;  // Of the first, among all lines. A JSON log has many on one line_number.
  uint64_t line_number = 0;
  std::string line;
  uint64_t last_position = 0;  // Of the last that was counted.
  std::string prefix;
  std::string stamp;          // The start of the nearest line, up to this one, with a time.
  std::vector<size_t> leads;  // The answers of the probe's suspects, the nearest first.
};

// By probe, and only those that were seen.
using Sightings = std::map<size_t, Sighting>;

// Whether both were seen, and `probe` last.
inline bool is_later(const Sightings& sightings, size_t probe, size_t other) {
  return sightings.contains(probe) && sightings.contains(other) &&
         sightings.at(probe).last_position > sightings.at(other).last_position;
}

class Search {
 public:
  // Throws std::invalid_argument at a pattern that does not compile.
  explicit Search(const Rules& rules);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search();

  void add(const LogLine& line);

  // Ends one log. Lines that are added afterwards start another.
  Sightings finish();

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace hipguide
