#include "sysroot.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace hipguide::driver {
namespace {

/// The staged machine owns these paths and all below them, whether or not it has them.
constexpr auto staged_paths = std::to_array<std::string_view>({
    "/.dockerenv",
    "/dev/accel",
    "/dev/dri",
    "/dev/dxg",
    "/dev/infiniband",
    "/dev/kfd",
    "/proc/cmdline",
    "/proc/modules",
    "/proc/sys/kernel/numa_balancing",
    "/proc/version",
    "/run/.containerenv",
    "/sys/bus/pci",
    "/sys/class/drm",
    "/sys/class/infiniband",
    "/sys/class/kfd",
    "/sys/devices/pci0000:00",
    "/sys/devices/virtual/kfd",
    "/sys/module/amdgpu",
});

bool is_owned(std::string_view path) {
  return std::ranges::any_of(staged_paths, [path](std::string_view owned) {
    return path.starts_with(owned) && (path.size() == owned.size() || path[owned.size()] == '/');
  });
}

}  // namespace

const char* sysroot() {
  // A copy, since a program may clear its environment.
  static const char* const root = [] {
    const char* value = std::getenv(sim::sysroot_variable);
    const char* copy = value != nullptr && *value == '/' ? strdup(value) : nullptr;
    return copy != nullptr ? copy : "/proc/self/no-sysroot";
  }();
  return root;
}

StagedPath::StagedPath(const char* path) : path_(path) {
  if (path == nullptr || !is_owned(path)) return;
  const int length = std::snprintf(buffer_.data(), buffer_.size(), "%s%s", sysroot(), path);
  if (length >= PATH_MAX) buffer_.front() = '\0';
  path_ = buffer_.data();
  under_dev_ = std::string_view(path).starts_with("/dev/");
}

std::optional<sim::DeviceNode> StagedPath::device() const {
  if (!under_dev_) return std::nullopt;
  const int error = errno;
  const auto node = sim::read_device_node(path_);
  errno = error;
  return node;
}

bool is_staged_file(int fd, const std::string& path) {
  struct stat opened{};
  struct stat staged{};
  return fstat(fd, &opened) == 0 && stat((sysroot() + path).c_str(), &staged) == 0 &&
         opened.st_dev == staged.st_dev && opened.st_ino == staged.st_ino;
}

}  // namespace hipguide::driver
