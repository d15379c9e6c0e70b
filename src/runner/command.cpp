#include "runner/events.hpp"

#include <set>

#include "runner/json.hpp"
#include "support/error.hpp"

namespace hipguide {

std::vector<SimulatorEvent> read_events(const fs::path& file) {
  if (!fs::exists(file)) return {};
  // Processes and queues report in any order, and a record should not change with it.
  const Strings lines = split_lines(read_text(file));
  std::vector<SimulatorEvent> events;
  try {
    for (const std::string& line : std::set(lines.begin(), lines.end())) {
      events.push_back(Json::parse(line).get<SimulatorEvent>());
    }
  } catch (const Json::exception& error) {
    throw InputError(std::string("the simulator's events are damaged, as by a full disk: ") +
                     error.what());
  }
  return events;
}

}  // namespace hipguide
