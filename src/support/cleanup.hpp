// What must not outlive this process, however it ends: its programs and its temporary files.
#pragma once

#include <sys/types.h>

#include <filesystem>

namespace hipguide {

// This process's own temporary folder. It is gone before the process exits or dies of a signal that
// can be caught, and a moment after SIGKILL. Throws InputError if it cannot be made.
const std::filesystem::path& temporary_root();

// A captured program has a process group of its own, which Ctrl-C would not reach.
void end_group_with_us(pid_t group);
void forget_group(pid_t group);

// Never returns once a signal is ending this process. Otherwise a thread would take the end of its
// program, or the loss of its folder, for a result.
void stop_if_interrupted();

}  // namespace hipguide
