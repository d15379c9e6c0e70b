#pragma once

#include <array>
#include <climits>
#include <optional>
#include <string>

#include "hipguide/sim/staging.hpp"

namespace hipguide::driver {

/// The folder of staged files. Without `hipguide sim` it is one that cannot exist, so that the
/// host's own GPU stays out of reach.
[[nodiscard]] const char* sysroot();

/// A path as the program gave it, led into the sysroot if the staged machine owns it.
/// It allocates nothing for other paths: every open and stat of the program comes through here.
class StagedPath {
 public:
  explicit StagedPath(const char* path);
  StagedPath(const StagedPath&) = delete;
  StagedPath& operator=(const StagedPath&) = delete;

  [[nodiscard]] const char* c_str() const { return path_; }
  [[nodiscard]] bool is_staged() const { return path_ == buffer_.data(); }
  /// The character device that the path stands for, if any.
  [[nodiscard]] std::optional<sim::DeviceNode> device() const;

 private:
  const char* path_;
  bool under_dev_ = false;
  std::array<char, PATH_MAX> buffer_;
};

/// Whether a descriptor is open on the staged file that the program knows as `path`.
[[nodiscard]] bool is_staged_file(int fd, const std::string& path);

}  // namespace hipguide::driver
