#include "doctor/system.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <cstring>
#include <system_error>

#include "hipguide/sim/staging.hpp"

namespace hipguide::doctor {

Reading read_bytes(const fs::path& path) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0) return {"", errno};
  std::string bytes;
  std::array<char, 16384> block{};
  while (const ssize_t count = read(file.get(), block.data(), block.size())) {
    if (count < 0) return {"", errno};
    bytes.append(block.data(), count);
    if (bytes.size() > largest_text_file) return {"", EFBIG};
  }
  return {bytes, 0};
}

Strings split(std::string_view text, char separator) {
  Strings parts;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::optional<uint64_t> parse_number(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x");
  if (hexadecimal) text.remove_prefix(2);
  uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(end - text.size(), end, value, hexadecimal ? 16 : 10);
  return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

std::string error_text(int error) { return std::generic_category().message(error); }

int error_in_child(const std::function<int()>& call, std::chrono::milliseconds timeout) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
  const FileDescriptor reader(ends[0]);
  FileDescriptor writer(ends[1]);
  const pid_t child = fork();
  if (child < 0) return errno;
  if (child == 0) {
    // Whoever reads doctor's output would wait for these to close.
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    _exit(call());
  }
  writer.close();
  pollfd closed{reader.get(), POLLIN, 0};
  if (poll(&closed, 1, static_cast<int>(timeout.count())) <= 0) {
    kill(child, SIGKILL);
    return ETIMEDOUT;
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : EPERM;  // A seccomp filter may end it.
}

System::System() : root_(environment_variable(sim::sysroot_variable)) {}

bool System::exists(const std::string& path) const {
  return access((root_ + path).c_str(), F_OK) == 0;
}

Reading System::read(const std::string& path) const {
  const Reading reading = read_bytes(root_ + path);
  return {trim(reading.text), reading.error};
}

std::optional<uint64_t> System::number(const std::string& path) const {
  return parse_number(read(path).text);
}

Properties System::properties(const std::string& path) const {
  Properties values;
  for (const std::string& line : split_lines(read(path).text)) {
    const Strings words = split(trim(line), ' ');
    if (words.size() != 2) continue;
    if (const auto value = parse_number(words[1])) values[words[0]] = *value;
  }
  return values;
}

std::string System::link_name(const std::string& path) const {
  std::error_code missing;
  return fs::read_symlink(root_ + path, missing).filename();
}

fs::path System::software_path(const std::string& path) const {
  const bool can_be_staged = (path + "/").starts_with("/opt/") || path == "/etc/ld.so.cache";
  return can_be_staged && exists("/opt") ? root_ + path : path;
}

DeviceAccess System::try_device(const std::string& path, std::chrono::milliseconds timeout) const {
  const std::string file = root_ + path;
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return {errno, 0};
  const auto try_open = [&] {
    if (is_staged()) {
      const auto node = sim::read_device_node(file);
      return node ? node->open_error : ENODEV;
    }
    if (!S_ISCHR(status.st_mode)) return ENODEV;
    return open(file.c_str(), O_RDWR) < 0 ? errno : 0;
  };
  const int error = error_in_child(try_open, timeout);
  return {error, is_staged() ? static_cast<unsigned>(properties(path)["gid"]) : status.st_gid};
}

}  // namespace hipguide::doctor
