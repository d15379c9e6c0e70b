#pragma once

#include <linux/kfd_ioctl.h>

#include <atomic>
#include <cstdint>
#include <thread>

#include "devices.hpp"
#include "machine.hpp"

namespace hipguide::driver {

template <class T>
[[nodiscard]] T load_acquire(T& word) {
  return std::atomic_ref(word).load(std::memory_order_acquire);
}

template <class T>
void store_release(T& word, std::type_identity_t<T> value) {
  std::atomic_ref(word).store(value, std::memory_order_release);
}

/// A ring of commands that the runtime writes, and the thread that carries them out in order.
class Queue {
 public:
  Queue(Machine& machine, const Device& device, const kfd_ioctl_create_queue_args& args);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  virtual ~Queue() = default;

  void start();
  /// Waits for the command in progress. Must precede destruction.
  void stop();

 protected:
  /// Thrown to end the queue's thread: it was stopped, or it faulted.
  struct Halt {};

  /// Waits for the next command and carries it out.
  virtual void step() = 0;

  void wait_until(const Watcher::Condition& ready);
  /// The host bytes behind a device address. If there are none, the queue faults.
  [[nodiscard]] std::byte* reach(std::uint64_t address, std::uint64_t size);
  template <class T>
  [[nodiscard]] T& at(std::uint64_t address) {
    return *reinterpret_cast<T*>(reach(address, sizeof(T)));
  }
  [[noreturn]] void fault_at(std::uint64_t address, bool read_only = false);

  [[nodiscard]] Machine& machine() const { return machine_; }
  [[nodiscard]] const Device& device() const { return device_; }

  /// Device addresses, as the runtime gave them.
  struct Layout {
    std::uint64_t ring;
    std::uint64_t ring_size;
    std::uint64_t read_index;
    std::uint64_t write_index;
    std::uint64_t save_area;
  };
  [[nodiscard]] const Layout& layout() const { return layout_; }

 private:
  void serve();

  Machine& machine_;
  const Device& device_;
  Layout layout_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace hipguide::driver
