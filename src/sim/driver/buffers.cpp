#include "buffers.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "process.hpp"

namespace hipguide::driver {

namespace {

/// What the file of an exported buffer holds.
struct Export {
  std::int64_t process = 0;
  std::uint64_t handle = 0;
};

/// The runtime has reserved a buffer's address, so the pages go right there, where the host sees
/// them too, as it does through an MI300X's large BAR. A buffer without an address gets shared
/// pages, which can be mapped again elsewhere.
std::byte* map_pages(std::uint64_t address, std::uint64_t size) {
  const int placement = address != 0 ? MAP_PRIVATE | MAP_FIXED : MAP_SHARED;
  void* pages = mmap(to_pointer(address), size, PROT_READ | PROT_WRITE,
                     placement | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  for (const int advice : {MADV_DONTDUMP, MADV_DONTFORK, MADV_HUGEPAGE}) {
    madvise(pages, size, advice);
  }
  return static_cast<std::byte*>(pages);
}

}  // namespace

int Buffers::allocate(kfd_ioctl_alloc_memory_of_gpu_args& args) {
  constexpr std::uint64_t largest = 1ULL << 47U;
  const Device* device = find_device(args.gpu_id);
  if (device == nullptr || args.size == 0) return EINVAL;
  if (args.size > largest) return ENOMEM;
  const auto has = [&](std::uint32_t flag) { return (args.flags & flag) != 0; };

  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<Buffer> buffer(new Buffer, [this](const Buffer* done) {
    release(*done);
    delete done;
  });
  buffer->address = args.va_addr;
  buffer->size = round_up(args.size, page_size);
  if (has(KFD_IOC_ALLOC_MEM_FLAGS_USERPTR)) {
    if (args.va_addr == 0 || !is_mapped(args.mmap_offset, page_size)) return EFAULT;
    buffer->host = to_pointer(args.mmap_offset);
    madvise(buffer->host, buffer->size, MADV_DONTDUMP);
  } else if (!is_scratch(*device, args.va_addr)) {
    const int error = charge(*buffer, has(KFD_IOC_ALLOC_MEM_FLAGS_VRAM) ? device : nullptr);
    if (error != 0) return error;
    buffer->host = map_pages(buffer->address, buffer->size);
    if (buffer->host == nullptr) return ENOMEM;
  }

  if (buffer->address != 0 && buffer->host != nullptr) {
    memory_.map({.address = buffer->address,
                 .size = buffer->size,
                 .host = buffer->host,
                 .writable = has(KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE)});
  }
  args.handle = buffer->handle = next_handle_++;
  args.mmap_offset = offset_of(buffer->handle);
  buffers_[buffer->handle] = buffer;
  return 0;
}

int Buffers::free(std::uint64_t handle) {
  const std::scoped_lock lock(mutex_);
  const auto node = buffers_.extract(handle);
  if (!node) return EINVAL;
  const Buffer& buffer = *node.mapped();
  if (buffer.address != 0) memory_.unmap(buffer.address, buffer.size);
  return 0;
}

bool Buffers::exists(std::uint64_t handle) { return find(handle) != nullptr; }

int Buffers::available(abi::AvailableMemoryArgs& args) {
  const Device* device = find_device(args.gpu_id);
  if (device == nullptr) return EINVAL;
  const std::scoped_lock lock(mutex_);
  args.available = device->memory_size - used_on_card_[device];
  return 0;
}

int Buffers::set_scratch_base(const kfd_ioctl_set_scratch_backing_va_args& args) {
  const std::scoped_lock lock(mutex_);
  scratch_bases_[args.gpu_id] = args.va_addr << 16U;
  return 0;
}

int Buffers::map_for_host(void* address, std::uint64_t size, int protection, std::uint64_t offset) {
  const std::shared_ptr<Buffer> buffer = find(offset / offset_of(1));
  // Doorbells have no handle. Like any buffer with an address, they are in place already.
  if (offset == 0 || (buffer && buffer->address == to_address(address))) return 0;
  if (!buffer || buffer->address != 0 || size > buffer->size) return EINVAL;
  const bool mapped =
      mremap(buffer->host, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, address) != MAP_FAILED &&
      mprotect(address, size, protection) == 0;
  return mapped ? 0 : errno;
}

int Buffers::export_file(abi::ExportDmabufArgs& args) {
  if (!exists(args.handle)) return EINVAL;
  const Export record{.process = getpid(), .handle = args.handle};
  args.fd = memfd_create("hipguide-sim-buffer", MFD_CLOEXEC);
  return args.fd >= 0 && write(args.fd, &record, sizeof record) == sizeof record ? 0 : errno;
}

std::shared_ptr<Buffers::Buffer> Buffers::import_file(int fd) {
  Export record;
  if (pread(fd, &record, sizeof record, 0) != sizeof record) return nullptr;
  if (record.process == getpid()) return find(record.handle);
  say("sharing device memory between processes is not simulated");
  return nullptr;
}

std::shared_ptr<Buffers::Buffer> Buffers::find(std::uint64_t handle) {
  const std::scoped_lock lock(mutex_);
  const auto found = buffers_.find(handle);
  return found == buffers_.end() ? nullptr : found->second;
}

/// The chip has scratch memory of its own, so what the runtime sets aside needs no pages.
bool Buffers::is_scratch(const Device& device, std::uint64_t address) const {
  constexpr std::uint64_t pool_per_die = 4ULL << 30U;
  const auto base = scratch_bases_.find(device.gpu_id);
  return base != scratch_bases_.end() && address - base->second < pool_per_die * device.dies;
}

int Buffers::charge(Buffer& buffer, const Device* card) {
  if (card != nullptr && buffer.size > card->memory_size - used_on_card_[card]) return ENOMEM;
  if (buffer.size > budget_ - used_) {
    // A real card would have had room, so say whose limit this is. The runtime retries: once only.
    if (!budget_reported_) {
      say("device memory limit: " +
          std::to_string(round_up(used_ + buffer.size, 1U << 20U) >> 20U) + " MiB wanted, " +
          std::to_string(budget_ >> 20U) +
          " MiB allowed; the allocation fails (see --device-memory)");
    }
    budget_reported_ = true;
    return ENOMEM;
  }
  buffer.charged = true;
  buffer.card = card;
  used_ += buffer.size;
  used_on_card_[card] += buffer.size;
  return 0;
}

void Buffers::release(const Buffer& buffer) {
  if (!buffer.charged) return;
  // The runtime unmaps the addresses that it reserved.
  if (buffer.address == 0 && buffer.host != nullptr) munmap(buffer.host, buffer.size);
  const std::scoped_lock lock(mutex_);
  used_ -= buffer.size;
  used_on_card_[buffer.card] -= buffer.size;
}

}  // namespace hipguide::driver
