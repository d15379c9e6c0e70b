#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#include "support/files.hpp"
#include "support/text.hpp"

namespace hipguide {

using Environment = std::map<std::string, std::string>;
Environment inherited_environment();

struct Limits {
  std::chrono::milliseconds time = std::chrono::minutes(5);
  uint64_t resident_bytes = uint64_t{4} << 30;  // Of the process and its descendants together.
  uint64_t output_bytes = uint64_t{256} << 10;
  uint64_t file_bytes = uint64_t{1} << 30;
};

struct Process {
  Strings argv;
  Environment environment = inherited_environment();
  fs::path folder;  // Empty for the current one.
  Limits limits;
  // True: no input, and stdout and stderr are returned as one text. False: they are the caller's.
  bool capture = true;
  // Signals that would end this process go to the program instead, so the caller can clean up.
  bool relay_signals = false;
};

enum class Ending : uint8_t { exited, time_limit, memory_limit, output_limit };

struct ProcessResult {
  Ending ending = Ending::exited;
  int status = 0;  // As a shell reports it: 128 plus the number of a fatal signal.
  std::string output;
  uint64_t peak_resident_bytes = 0;
};

// Runs a program, with core dumps off, until it exits or passes a limit. A limit ends the program
// and its descendants, and so does a signal that ends this process.
// Throws InputError if the program cannot be started.
ProcessResult run_process(const Process& process);

}  // namespace hipguide
