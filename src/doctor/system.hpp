// The machine's files and devices. Nothing here throws or waits for long, whatever state it is in.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "support/files.hpp"
#include "support/folders.hpp"
#include "support/text.hpp"

namespace hipguide::doctor {

struct Reading {
  std::string text;
  int error = 0;  // An errno.
};

struct DeviceAccess {
  int error = 0;  // The errno of opening it, or ETIMEDOUT.
  unsigned gid = 0;
};

using Properties = std::map<std::string, uint64_t>;

Reading read_bytes(const fs::path& path);
Strings split(std::string_view text, char separator);
// The whole text as a number: decimal, or hexadecimal after 0x.
std::optional<uint64_t> parse_number(std::string_view text);
std::string error_text(int error);

// The errno that `call` returns in a child process, or ETIMEDOUT. A process that is stuck in a
// driver cannot be ended, so it must not be this one.
int error_in_child(const std::function<int()>& call, std::chrono::milliseconds timeout);

// /sys, /proc, /dev and /etc: the real ones, or those that `hipguide sim` has staged.
class System {
 public:
  System();

  bool is_staged() const { return !root_.empty(); }
  bool exists(const std::string& path) const;
  Strings list(const std::string& folder) const { return names_in(root_ + folder); }
  Reading read(const std::string& path) const;  // Trimmed.
  std::optional<uint64_t> number(const std::string& path) const;
  Properties properties(const std::string& path) const;
  // The last part of a symbolic link's target, or empty.
  std::string link_name(const std::string& path) const;
  // Where to find installed software. A box that stages /opt has that, and its own loader's cache,
  // in place of the real ones. Any other box runs on the real machine's ROCm.
  fs::path software_path(const std::string& path) const;
  DeviceAccess try_device(const std::string& path, std::chrono::milliseconds timeout) const;

 private:
  std::string root_;
};

}  // namespace hipguide::doctor
