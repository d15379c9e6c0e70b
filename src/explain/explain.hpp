#pragma once

#include <string>

namespace hipguide {

struct ExplainOptions {
  std::string file = "-";
  bool json = false;
  bool rules = false;
};

int explain_log(const ExplainOptions& options);

}  // namespace hipguide
