// What one file shows, but that only the whole project can settle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catalog/components.hpp"

namespace hipguide {

// A place that names a dependency.
struct Mention {
  enum class Kind : uint8_t { distribution, image, module };
  Kind kind;
  std::string name;
  bool handled = false;  // It asks for the ROCm build, or is an import that is allowed to fail.
  Dependency dependency{};
  bool any_build = false;  // A requirement that a newer build, already installed, satisfies.
  std::string path{};      // Of a module, with the submodules that `name` leaves out.
  bool in_guide = false;   // In a README's commands.
};

// The fact that the project builds an extension of PyTorch's.
inline const std::string extension_fact = "extension";

// The fact that a workflow runs only on GitHub's own machines, which have no GPU.
inline const std::string hosted_fact = "hosted";

// A mention, or else a finding of the case `id`.
struct Clue {
  uint32_t offset = 0;
  std::optional<Mention> mention;
  std::string id;
  std::string message;
  std::string needs;  // A fact that some file must give for the finding to stand, if any.
};

struct Clues {
  std::vector<Clue> places;
  Strings facts;
};

}  // namespace hipguide
