// `hipguide new`: writes the files of a case for an author to fill in.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scaffold/error_line.hpp"
#include "support/text.hpp"

namespace hipguide {

// Marks what an author has yet to write. A case that holds it fails its check.

inline const Strings case_kinds{"kernel", "python", "shell", "report"};

struct NewOptions {
  std::string id;
  std::string kind = "kernel";
  std::string log;
};

struct StartedCase {
  Strings files;
  std::optional<ErrorLine> error;    // What was taken from the log.
  std::string missing_introduction;  // The page that a new chapter also needs.
};

StartedCase start_case(const NewOptions& options);

}  // namespace hipguide
