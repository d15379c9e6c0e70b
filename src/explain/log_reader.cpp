#include "explain/log_reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>

#include "support/archive.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace hipguide {
namespace {

constexpr size_t most_logs = 10'000;

// Holds Ctrl-C back while it lives, in this thread and in those that it starts.
class Interruption {
 public:
  Interruption() : signal_(signalfd(-1, &interrupt_, SFD_NONBLOCK | SFD_CLOEXEC)) {
    pthread_sigmask(SIG_BLOCK, &interrupt_, &before_);
  }
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

  bool happened() const { return happened_; }

  // False at the end. After Ctrl-C there is one more read, for what the pipe already holds.
  bool wait_for(int file) {
    if (happened_) return false;
    std::array<pollfd, 2> watched{{{file, POLLIN, 0}, {signal_.get(), POLLIN, 0}}};
    while (poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
    }
    signalfd_siginfo taken{};
    happened_ = read(signal_.get(), &taken, sizeof taken) > 0;
    return watched[0].revents != 0;
  }

 private:
  static sigset_t only_interrupt() {
    sigset_t set{};
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    return set;
  }

  sigset_t interrupt_ = only_interrupt();
  sigset_t before_{};
  FileDescriptor signal_;
  bool happened_ = false;
};

bool is_pipe(int file) {
  struct stat status{};
  return fstat(file, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

// A job's folder also holds checkpoints, dumps and its own source.
bool may_be_log(const fs::path& path) {
  static const Strings others{".bin", ".ckpt", ".distcp", ".npy",         ".npz",
                              ".pkl", ".pt",   ".pth",    ".safetensors", ".so",
                              ".zip", ".py",   ".pyc",    ".sh",          ".md"};
  const std::string name = path.filename();
  return std::ranges::count(others, path.extension().string()) == 0 && path.stem() != "core" &&
         !name.starts_with("gpucore.") && !name.starts_with("events.out.") &&
         !name.starts_with("dashboard");  // Ray's reports errors that touch no job.
}

Strings logs_under(const fs::path& folder) {
  Strings logs;
  for (fs::recursive_directory_iterator entry(folder,
                                              fs::directory_options::skip_permission_denied);
       entry != end(entry); ++entry) {
    std::error_code broken_link;
    if (entry->path().filename().string().starts_with(".")) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(broken_link) && may_be_log(*entry)) {
      logs.push_back(entry->path());
    }
    if (logs.size() > most_logs) {
      throw InputError(plain_text(folder.string()) + " holds more than " +
                       std::to_string(most_logs) + " files. Name one job's logs");
    }
  }
  if (logs.empty())
    throw InputError(plain_text(folder.string()) + " is a folder with no log in it");
  std::ranges::sort(logs, [](const std::string& one, const std::string& other) {
    return strverscmp(one.c_str(), other.c_str()) < 0;
  });
  return logs;
}

}  // namespace

Strings list_logs(const Strings& paths) {
  Strings logs;
  for (const std::string& path : paths) {
    std::error_code absent;
    const bool is_folder = path != "-" && fs::is_directory(path, absent);
    for (const std::string& log : is_folder ? logs_under(path) : Strings{path}) {
      if (std::ranges::count(logs, log) == 0) logs.push_back(log);
    }
  }
  return logs;
}

std::string read_log(const std::string& path, const LineHandler& handler) {
  const std::string name = path == "-" ? "the input" : plain_text(path);
  const auto unreadable = [&](const std::string& cause) {
    return InputError("cannot read " + name + ": " + cause);
  };
  const FileDescriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY));
  if (file.get() < 0) throw unreadable(std::strerror(errno));
  std::string buffer(size_t{1} << 16, '\0');
  std::optional<Interruption> interruption;
  if (is_pipe(file.get())) interruption.emplace();
  Stream stored([&] {
    if (interruption && !interruption->wait_for(file.get())) return std::string_view();
    const ssize_t size = read(file.get(), buffer.data(), buffer.size());
    if (size < 0) throw unreadable(std::strerror(errno));
    return std::string_view(buffer.data(), size);
  });
  const Packing packing = packing_of(stored.peek(packing_start_size));
  if (packing == Packing::zip) {
    throw InputError(name + " is a zip archive. Try: unzip -p FILE | hipguide explain -");
  }

  LogCleaner cleaner(handler);
  bool read_some = false;
  std::string warning;
  try {
    Stream log(is_compression(packing) ? decompress(stored, packing)
                                       : BlockSource([&] { return stored.next(); }));
    TextDecoder decoder(log.peek(TextDecoder::start_size));
    for (std::string_view block = log.next(); !block.empty(); block = log.next()) {
      cleaner.feed(decoder.decode(block));
      read_some = true;
    }
  } catch (const Damage& damage) {
    if (!read_some) throw unreadable(damage.what());
    // A job that was killed leaves such a log, and its start still tells.
    warning = name + " is cut short or damaged; using the part before that";
  }
  cleaner.finish();
  return interruption && interruption->happened() ? "interrupted; using what was read" : warning;
}

}  // namespace hipguide
