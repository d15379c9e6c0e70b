// Commands for the user to paste.
#pragma once

#include <string>

namespace hipguide {

// Such as `hipguide show ID`, or `./guide show ID` in a checkout with no hipguide on PATH.
std::string command_for(const std::string& arguments);

}  // namespace hipguide
