#pragma once

#include <string>

#include "runner/observation.hpp"

namespace hipguide {

// Runs a line of shell in `place`, whose argv is ignored. Keeps what is fit to show on a page.
CommandRun observe_command(Stage stage, const std::string& command, Process place);

}  // namespace hipguide
