#pragma once

#include <string>

#include "runner/judge.hpp"

namespace hipguide {

// How `step` differs from the broken one: its source, then its commands and staged machine.
// `ported` is the broken source after hipify-perl, so that the diff shows the fix and not the port.
std::string diff_from_broken(const Case& entry, const Step& step, const std::string& ported);

}  // namespace hipguide
