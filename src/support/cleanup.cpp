#include "support/cleanup.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <new>
#include <system_error>

#include "support/error.hpp"
#include "support/files.hpp"

namespace hipguide {
namespace {

// In memory that is shared with the janitor: a second process, which clears up after this one. A
// signal handler cannot walk a folder, and bubblewrap answers Ctrl-C with SIGKILL.
struct Leftovers {
  std::array<std::atomic<pid_t>, 1024> groups;
  std::array<char, PATH_MAX> folder;
};

std::atomic<Leftovers*> shared_leftovers;
std::atomic<int> line_to_janitor = -1;
std::atomic<pid_t> janitor;
std::atomic<bool> interrupted;

void end_groups() {
  for (auto& slot : shared_leftovers.load()->groups) {
    if (const pid_t group = slot.exchange(0); group > 0) kill(-group, SIGKILL);
  }
}

void clear_up_and_die(int signal_number) {
  interrupted = true;
  end_groups();
  if (char nothing = 0; send(line_to_janitor, &nothing, 1, MSG_NOSIGNAL) == 1) {
    TEMP_FAILURE_RETRY(read(line_to_janitor, &nothing, 1));
  }
  signal(signal_number, SIG_DFL);
  sigset_t this_one;
  sigemptyset(&this_one);
  sigaddset(&this_one, signal_number);
  pthread_sigmask(SIG_UNBLOCK, &this_one, nullptr);
  raise(signal_number);
  _exit(128 + signal_number);  // A container's first process survives its own signal.
}

Leftovers& leftovers() {
  static Leftovers& shared = []() -> Leftovers& {
    void* memory =
        mmap(nullptr, sizeof(Leftovers), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::system_error(errno, std::system_category());
    shared_leftovers = new (memory) Leftovers{};
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
      struct sigaction before{};
      sigaction(number, nullptr, &before);
      if (before.sa_handler == SIG_DFL) signal(number, clear_up_and_die);
    }
    return *shared_leftovers;
  }();
  return shared;
}

void replace_group(pid_t old_group, pid_t new_group) {
  for (auto& slot : leftovers().groups) {
    if (pid_t expected = old_group; slot.compare_exchange_strong(expected, new_group)) return;
  }
}

// A program that is being ended may still add or remove a file meanwhile.
void remove_folder() {
  for (int attempt = 0; attempt < 50; ++attempt) {
    std::error_code error;
    fs::remove_all(shared_leftovers.load()->folder.data(), error);
    if (error != std::errc::directory_not_empty && error != std::errc::no_such_file_or_directory) {
      return;
    }
    poll(nullptr, 0, 20);
  }
}

// A byte asks for the clearing, and is answered by the end of the line. The end of the other
// direction says that the process has gone.
[[noreturn]] void serve_as_janitor(int line) {
  dup2(line, STDIN_FILENO);
  closefrom(STDOUT_FILENO);
  for (ssize_t count = 1; count > 0;) {
    char nothing = 0;
    count = read(STDIN_FILENO, &nothing, 1);
    end_groups();
    remove_folder();
    shutdown(STDIN_FILENO, SHUT_WR);
  }
  _exit(0);
}

// Waiting leaves no orphan in a container whose first process reaps none.
void dismiss_janitor() {
  stop_if_interrupted();
  shutdown(line_to_janitor, SHUT_WR);
  TEMP_FAILURE_RETRY(waitpid(janitor, nullptr, 0));
}

void start_janitor() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::system_category());
  }
  // It keeps every signal blocked, since a scheduler sends its own to all of a job's processes.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t child = fork();
  const int error = errno;
  if (child == 0) {
    close(ends[0]);
    serve_as_janitor(ends[1]);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  close(ends[1]);
  if (child < 0) throw std::system_error(error, std::system_category());
  setpgid(child, child);
  janitor = child;
  line_to_janitor = ends[0];
  std::atexit(dismiss_janitor);
}

fs::path make_root() {
  const std::string named = environment_variable("TMPDIR");
  const fs::path parent = fs::absolute(named.empty() ? "/tmp" : named);
  const std::string pattern = parent / "hipguide-XXXXXX";
  auto& folder = leftovers().folder;
  if (janitor == 0) start_janitor();
  folder.at(pattern.copy(folder.data(), folder.size() - 1)) = '\0';
  if (mkdtemp(folder.data()) != nullptr) return folder.data();
  folder.front() = '\0';
  throw InputError("cannot make a temporary folder in " + parent.string() + ": " +
                   std::generic_category().message(errno) + ". TMPDIR can name another place");
}

}  // namespace

const fs::path& temporary_root() {
  static const fs::path root = make_root();
  return root;
}

void end_group_with_us(pid_t group) { replace_group(0, group); }
void forget_group(pid_t group) { replace_group(group, 0); }

void stop_if_interrupted() {
  while (interrupted) pause();
}

}  // namespace hipguide
