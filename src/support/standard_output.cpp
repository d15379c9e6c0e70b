#include "support/standard_output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <iostream>
#include <system_error>

#include "support/error.hpp"

namespace hipguide {

StandardOutput::StandardOutput() : original_(std::cout.rdbuf(this)) {
  // The next file to be opened would take a closed stream's place. These fail as a closed one does.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  // A write past `ulimit -f` then fails with a cause. SIG_IGN would pass on to other programs.
  if (signal(SIGXFSZ, [](int) {}) == SIG_IGN) signal(SIGXFSZ, SIG_IGN);
}

StandardOutput::~StandardOutput() { std::cout.rdbuf(original_); }

void StandardOutput::finish() {
  sync();
  // NFS tells of a full disk only when a descriptor is closed.
  if (const int copy = dup(STDOUT_FILENO); copy >= 0) note(close(copy) == 0);
  if (error_ == 0) return;
  throw InputError("cannot write to standard output: " + std::generic_category().message(error_));
}

StandardOutput::int_type StandardOutput::overflow(int_type letter) {
  if (letter == traits_type::eof()) return 0;
  return note(std::fputc(letter, stdout) != EOF) ? letter : traits_type::eof();
}

std::streamsize StandardOutput::xsputn(const char* text, std::streamsize size) {
  const auto written = static_cast<std::streamsize>(std::fwrite(text, 1, size, stdout));
  note(written == size);
  return written;
}

int StandardOutput::sync() { return note(std::fflush(stdout) == 0) ? 0 : -1; }

bool StandardOutput::note(bool succeeded) {
  if (error_ == 0 && (!succeeded || std::ferror(stdout) != 0)) error_ = errno;
  return succeeded;
}

}  // namespace hipguide
