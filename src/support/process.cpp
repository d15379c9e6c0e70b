#include "support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <system_error>

#include "support/cleanup.hpp"
#include "support/error.hpp"
#include "support/process_tree.hpp"

namespace hipguide {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds memory_poll_interval(100);

std::atomic<pid_t> relay_target;
std::atomic<int> early_signal;  // One that came while the child was starting.

void relay_signal(int signal_number, siginfo_t* origin, void* /*context*/) {
  // What comes from the terminal has reached the child already.
  const pid_t child = relay_target;
  if (child == 0) early_signal = signal_number;
  if (child > 0 && origin->si_code != SI_KERNEL) kill(child, signal_number);
}

void catch_signals_to_relay() {
  struct sigaction action{};
  action.sa_sigaction = relay_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (signal(number, SIG_IGN) != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

void relay_signals_to(pid_t child) {
  relay_target = child;
  if (const int number = early_signal.exchange(0)) kill(child, number);
}

struct Pipe {
  Pipe() : Pipe(open_ends()) {}
  FileDescriptor reader;
  FileDescriptor writer;

 private:
  explicit Pipe(std::array<int, 2> ends) : reader(ends[0]), writer(ends[1]) {}
  static std::array<int, 2> open_ends() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::system_category());
    return ends;
  }
};

std::vector<char*> pointers_to(Strings& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

void lower_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

// Runs between fork and exec, so it may not allocate.
void prepare_child(const Process& process, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // Keeps orphans in the tree that is measured and ended.
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_FSIZE, process.limits.file_bytes);
  if (!process.capture) return;
  setpgid(0, 0);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
}

pid_t start(const Process& process, int output) {
  Strings words = process.argv;
  Strings variables;
  for (const auto& [name, value] : process.environment) {
    variables.push_back(join({name, value}, "="));
  }
  const std::vector<char*> argv = pointers_to(words);
  const std::vector<char*> envp = pointers_to(variables);
  Pipe failure;
  const pid_t child = fork();
  int error = errno;
  if (child == 0) {
    prepare_child(process, output);
    if (process.folder.empty() || chdir(process.folder.c_str()) == 0) {
      execvpe(argv[0], argv.data(), envp.data());
    }
    error = errno;
    _exit(write(failure.writer.get(), &error, sizeof error) > 0 ? 127 : 126);
  }
  failure.writer.close();
  if (child > 0 && read(failure.reader.get(), &error, sizeof error) <= 0) return child;
  if (child > 0) waitpid(child, nullptr, 0);
  throw InputError("cannot run " + words.at(0) + ": " + std::generic_category().message(error));
}

// Takes what is waiting in the pipe, and closes it at its end.
void drain(FileDescriptor& pipe, std::string& output, uint64_t limit) {
  std::array<char, 16384> block{};
  while (pipe.get() >= 0 && output.size() <= limit) {
    const ssize_t count = read(pipe.get(), block.data(), block.size());
    if (count < 0) return;
    if (count == 0) pipe.close();
    output.append(block.data(), count);
  }
}

bool has_exited(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

// A process that is stuck in a driver outlives SIGKILL, and waiting for it would never end.
bool dies_soon(pid_t child) {
  const auto deadline = Clock::now() + std::chrono::seconds(5);
  while (!has_exited(child) && Clock::now() < deadline) poll(nullptr, 0, 5);
  return has_exited(child);
}

Ending watch(pid_t child, FileDescriptor& pipe, const Limits& limits, ProcessResult& result) {
  // Wakes the poll as soon as the child exits. Kernels without it wait for the interval.
  const FileDescriptor exit_event(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
  ProcessTree tree(child);
  const auto started = Clock::now();
  auto measured = started;
  while (true) {
    std::array<pollfd, 2> events{{{pipe.get(), POLLIN, 0}, {exit_event.get(), POLLIN, 0}}};
    poll(events.data(), events.size(), static_cast<int>(memory_poll_interval.count()));
    const bool exited = has_exited(child);
    drain(pipe, result.output, limits.output_bytes);
    if (result.output.size() > limits.output_bytes) return Ending::output_limit;
    if (exited) return Ending::exited;
    const auto now = Clock::now();
    if (now - started > limits.time) return Ending::time_limit;
    if (now - measured < memory_poll_interval) continue;
    measured = now;
    result.peak_resident_bytes = std::max(result.peak_resident_bytes, tree.resident_bytes());
    if (result.peak_resident_bytes > limits.resident_bytes) return Ending::memory_limit;
  }
}

}  // namespace

Environment inherited_environment() {
  Environment environment;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string variable = *entry;
    const size_t equals = variable.find('=');
    if (equals != std::string::npos) {
      environment.emplace(variable.substr(0, equals), variable.substr(equals + 1));
    }
  }
  return environment;
}

ProcessResult run_process(const Process& process) {
  stop_if_interrupted();
  Pipe output;
  fcntl(output.reader.get(), F_SETFL, O_NONBLOCK);
  if (process.relay_signals) catch_signals_to_relay();
  const pid_t child = start(process, output.writer.get());
  output.writer.close();
  if (process.capture) end_group_with_us(child);
  if (process.relay_signals) relay_signals_to(child);

  ProcessResult result;
  result.ending = watch(child, output.reader, process.limits, result);
  if (result.ending != Ending::exited) ProcessTree(child).kill();
  // The child is not yet reaped, so its id cannot have gone to another process.
  if (process.capture) {
    kill(-child, SIGKILL);
    forget_group(child);
  }
  stop_if_interrupted();
  if (process.relay_signals) relay_target = 0;
  int status = SIGKILL;
  if (result.ending == Ending::exited || dies_soon(child)) waitpid(child, &status, 0);
  result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  result.output.resize(std::min<uint64_t>(result.output.size(), process.limits.output_bytes));
  return result;
}

}  // namespace hipguide
