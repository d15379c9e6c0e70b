#pragma once

#include <linux/kfd_ioctl.h>

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "abi.hpp"
#include "devices.hpp"
#include "hipguide/gpu/address_space.hpp"
#include "process.hpp"

namespace hipguide::driver {

/// Memory that the driver allocates. Each buffer is backed on its own, within one budget for the
/// process; the card's 192 GiB are only ever a number. The calls return 0 or an errno.
class Buffers {
 public:
  /// Lives until it is freed and no import of it remains.
  struct Buffer {
    std::uint32_t handle = 0;
    std::uint64_t address = 0;  ///< 0 until virtual memory management gives it some.
    std::uint64_t size = 0;
    std::byte* host = nullptr;
    bool charged = false;
    const Device* card = nullptr;  ///< Null for system memory.
  };

  Buffers(gpu::AddressSpace& memory, std::uint64_t budget) : memory_(memory), budget_(budget) {}

  int allocate(kfd_ioctl_alloc_memory_of_gpu_args& args);
  int free(std::uint64_t handle);
  [[nodiscard]] bool exists(std::uint64_t handle);
  int available(abi::AvailableMemoryArgs& args);
  int set_scratch_base(const kfd_ioctl_set_scratch_backing_va_args& args);

  /// Where a buffer lies in a device file.
  [[nodiscard]] static std::uint64_t offset_of(std::uint32_t handle) { return handle * page_size; }
  /// Serves mmap of a device file.
  int map_for_host(void* address, std::uint64_t size, int protection, std::uint64_t offset);

  // Virtual memory management: a buffer is made without an address, exported, imported through
  // libdrm, and then mapped wherever the program likes.
  int export_file(abi::ExportDmabufArgs& args);
  /// Null if the file is no export of this process.
  [[nodiscard]] std::shared_ptr<Buffer> import_file(int fd);

 private:
  [[nodiscard]] std::shared_ptr<Buffer> find(std::uint64_t handle);
  [[nodiscard]] bool is_scratch(const Device& device, std::uint64_t address) const;
  int charge(Buffer& buffer, const Device* card);
  void release(const Buffer& buffer);

  gpu::AddressSpace& memory_;
  std::uint64_t budget_;

  std::recursive_mutex mutex_;  // A buffer returns its charge when its last owner lets go.
  std::map<std::uint64_t, std::shared_ptr<Buffer>> buffers_;
  std::map<std::uint32_t, std::uint64_t> scratch_bases_;
  std::map<const Device*, std::uint64_t> used_on_card_;
  std::uint64_t used_ = 0;
  std::uint32_t next_handle_ = 1;
  bool budget_reported_ = false;
};

}  // namespace hipguide::driver
