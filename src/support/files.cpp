#include "support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <system_error>

#include "support/cleanup.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace hipguide {
namespace {

[[noreturn]] void fail(const std::string& action, const fs::path& path, int error = errno) {
  throw InputError(path.string() + ": cannot " + action + ": " +
                   std::generic_category().message(error));
}

int create(const fs::path& path, int flags, const fs::path& shown) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) fail("create", path.parent_path(), error.value());
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) fail("write", shown);
  return descriptor;
}

// Returns errno, or 0.
int write_all(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(descriptor, contents.data(), contents.size());
    if (count < 0) return errno;
    contents.remove_prefix(count);
  }
  // NFS tells of a full disk only when a descriptor is closed.
  return close(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)) == 0 ? 0 : errno;
}

}  // namespace

std::string read_text(const fs::path& path, size_t limit) {
  // Without O_NONBLOCK, a pipe that nobody writes to would hang the open.
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0) fail("read", path);
  if (fs::is_fifo(path))
    fcntl(file.get(), F_SETFL, 0);  // Its writer may be slow, as in <(ssh ...).
  std::string bytes;
  std::array<char, 16384> block{};
  while (const ssize_t count = read(file.get(), block.data(), block.size())) {
    if (count < 0) fail("read", path);
    bytes.append(block.data(), count);
    if (bytes.size() > limit) {
      throw InputError(path.string() + ": larger than the limit of " +
                       std::to_string(limit / 1024) + " KiB");
    }
  }
  return decode_text(bytes);
}

void write_file(const fs::path& path, std::string_view contents) {
  const fs::path partial = path.string() + ".partial-" + std::to_string(gettid());
  stop_if_interrupted();
  const FileDescriptor file(create(partial, O_TRUNC, path));
  int error = write_all(file.get(), contents);
  if (error == 0 && rename(partial.c_str(), path.c_str()) != 0) error = errno;
  if (error == 0) return;
  unlink(partial.c_str());
  fail("write", path, error);
}

std::optional<fs::path> find_program(std::string_view name) {
  for (const auto& folder : split_lines(replace_all(environment_variable("PATH"), ":", "\n"))) {
    fs::path candidate = fs::path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) return candidate;
  }
  return std::nullopt;
}

fs::path own_executable() { return fs::read_symlink("/proc/self/exe"); }

std::string environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

void FileDescriptor::close() {
  if (descriptor_ >= 0) ::close(descriptor_);
  descriptor_ = -1;
}

FileLock::FileLock(const fs::path& path) : file_(create(path, 0, path)) {
  if (flock(file_.get(), LOCK_EX) != 0) fail("lock", path);
}

TemporaryFolder::TemporaryFolder() {
  static std::atomic<unsigned> count;
  stop_if_interrupted();
  path_ = temporary_root() / std::to_string(++count);
  if (mkdir(path_.c_str(), 0700) != 0) fail("create", path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace hipguide
