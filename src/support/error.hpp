#pragma once

#include <stdexcept>

namespace hipguide {

enum ExitStatus : int { exit_success = 0, exit_finding = 1, exit_bad_input = 2 };

// Something that the user can put right. The message names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hipguide
