// `hipguide new`: writes the files of a case for an author to fill in.
#pragma once

#include <string>
#include <string_view>

#include "support/text.hpp"

namespace hipguide {

// Marks what an author has yet to write. A case that holds it fails its check.

inline const Strings case_kinds{"kernel", "python", "shell", "report"};

struct NewOptions {
  std::string id;
  std::string kind = "kernel";
  std::string log;
};

int start_case(const NewOptions& options);

}  // namespace hipguide
