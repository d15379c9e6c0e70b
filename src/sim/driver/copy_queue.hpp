#pragma once

#include <cstdint>
#include <span>

#include "queue.hpp"

namespace hipguide::driver {

/// A queue of a copy (SDMA) engine. It knows the packets that the runtime sends.
class CopyQueue final : public Queue {
 public:
  using Queue::Queue;

 private:
  using Words = std::span<const std::uint32_t>;

  void step() override;
  void copy_linear(Words packet);
  void copy_box(Words packet);
  void fill(Words packet);
  void poll(Words packet);
  void fence(Words packet);
  void add(Words packet);
  void timestamp(Words packet);
  void interrupt(Words packet);

  void copy(std::uint64_t to, std::uint64_t from, std::uint64_t size);
  /// The mapped bytes from `address` on, at most `size`. If there are none, the queue faults.
  [[nodiscard]] std::span<std::byte> run_at(const gpu::AddressSpace::View& view,
                                            std::uint64_t address, std::uint64_t size, bool write);
};

}  // namespace hipguide::driver
