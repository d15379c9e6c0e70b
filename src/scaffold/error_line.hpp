// A first draft of a case's title, signature and quote, from a log.
#pragma once

#include <string>

namespace hipguide {

struct ErrorLine {
  std::string quote;      // The line, redacted.
  std::string title;      // Its message.
  std::string signature;  // A pattern for the message, whatever its paths, numbers and target.
  std::string warning;    // If the log could not be read whole.
};

// Throws InputError if no line of the log reads like an error.
ErrorLine find_error_line(const std::string& log);

}  // namespace hipguide
