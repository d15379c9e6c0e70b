#pragma once

#include <vector>

#include "support/files.hpp"

namespace hipguide {

// Brings the case, chapter or tree at `path` to the current format. Under a snippets/ folder, a
// pattern that a message or another case has too moves into that message, or a new one. Nothing is
// replaced until all of it has been read back as the same cases. Returns the files that changed.
std::vector<fs::path> migrate(const fs::path& path);

}  // namespace hipguide
