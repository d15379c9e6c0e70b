#pragma once

#include <linux/kfd_ioctl.h>

#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "abi.hpp"

namespace hipguide::driver {

/// KFD events: how the device wakes the runtime. The calls return 0 or an errno.
class Events {
 public:
  int create(kfd_ioctl_create_event_args& args);
  int destroy(std::uint32_t id);
  int set(std::uint32_t id);
  int reset(std::uint32_t id);
  int wait(kfd_ioctl_wait_events_args& args);

  /// An interrupt from a wave, which carries only the low bits of an event's id.
  void interrupt(std::uint32_t payload);
  /// Tells the runtime of a page fault. It prints its own message and aborts.
  void raise_memory_fault(std::uint32_t gpu_id, std::uint64_t address, bool read_only);

 private:
  struct Event {
    std::uint32_t type = 0;
    bool auto_reset = false;
    bool signalled = false;
    bool destroyed = false;
    std::uint64_t age = 1;  ///< Grows with each signal, so that a late waiter misses none.
    std::vector<std::condition_variable*> waiters;
    abi::EventData::MemoryFault fault{};
  };
  class Wait;

  static void signal(Event& event);

  std::mutex mutex_;
  std::map<std::uint32_t, std::shared_ptr<Event>> events_;
};

}  // namespace hipguide::driver
