#pragma once

#include <linux/kfd_ioctl.h>

#include <cstdint>
#include <map>
#include <mutex>
#include <ranges>

#include "hipguide/gpu/address_space.hpp"

namespace hipguide::driver {

/// KFD's shared virtual memory: the program's own pages, opened to the device at their own
/// addresses. Managed, registered and pinned memory work this way. Nothing ever migrates, so
/// placement advice is only remembered. The calls return 0 or an errno.
class HostRanges {
 public:
  explicit HostRanges(gpu::AddressSpace& memory) : memory_(memory) {}

  int access_attributes(kfd_ioctl_svm_args& args);
  int access_xnack_mode(kfd_ioctl_set_xnack_mode_args& args);

  /// Catches up with the process's mappings, as the kernel's MMU notifiers would: closes what was
  /// unmapped and, with XNACK on, opens everything else.
  void refresh();
  /// Closes a range that now belongs to something else.
  void forget(std::uint64_t start, std::uint64_t end);

 private:
  struct Range {
    std::uint64_t end = 0;
    std::uint32_t flags = KFD_IOCTL_SVM_FLAG_HOST_ACCESS | KFD_IOCTL_SVM_FLAG_COHERENT;
    std::map<std::uint32_t, std::uint32_t> advice;  ///< Locations and granularity, by attribute.
    std::map<std::uint32_t, std::uint32_t> access;  ///< The kind of access, by GPU id.
    bool host_writable = true;
    enum class Open : std::uint8_t { no, to_read, to_write } open = Open::no;
  };
  using Ranges = std::map<std::uint64_t, Range>;
  using Span = std::ranges::subrange<Ranges::iterator>;

  static void set(Range& range, const kfd_ioctl_svm_attribute& attribute);
  [[nodiscard]] kfd_ioctl_svm_attribute get(const Span& span, kfd_ioctl_svm_attribute query) const;

  Ranges::iterator split(std::uint64_t address);
  /// The ranges that tile [start, end), made as needed.
  Span cover(std::uint64_t start, std::uint64_t end);
  void erase(std::uint64_t start, std::uint64_t end);
  void publish(std::uint64_t start, Range& range);

  gpu::AddressSpace& memory_;
  std::mutex mutex_;
  Ranges ranges_;
  bool xnack_ = false;
};

}  // namespace hipguide::driver
