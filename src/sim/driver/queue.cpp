#include "queue.hpp"

#include <exception>

#include "hipguide/sim/staging.hpp"
#include "process.hpp"

namespace hipguide::driver {

Queue::Queue(Machine& machine, const Device& device, const kfd_ioctl_create_queue_args& args)
    : machine_(machine),
      device_(device),
      layout_{.ring = args.ring_base_address,
              .ring_size = args.ring_size,
              .read_index = args.read_pointer_address,
              .write_index = args.write_pointer_address,
              .save_area = args.ctx_save_restore_address} {}

void Queue::start() {
  thread_ = start_thread([this] { serve(); });
}

void Queue::stop() {
  stopping_ = true;
  machine_.watcher.poke();
  thread_.join();
}

void Queue::serve() {
  try {
    for (;;) step();
  } catch (const Halt&) {
    return;
  } catch (const std::exception& error) {
    say(std::string("a queue cannot go on: ") + error.what());
    end_program(sim::exit_cannot_run);
  }
}

void Queue::wait_until(const Watcher::Condition& ready) {
  machine_.watcher.wait([&] { return stopping_ || ready(); });
  if (stopping_) throw Halt{};
}

std::byte* Queue::reach(std::uint64_t address, std::uint64_t size) {
  const auto region = machine_.memory.find(address);
  if (!region || size > region->address + region->size - address) {
    say("a queue's command refers to " + hex(address) + ", which is not mapped");
    fault_at(address);
  }
  return region->host + (address - region->address);
}

void Queue::fault_at(std::uint64_t address, bool read_only) {
  machine_.events.raise_memory_fault(device_.gpu_id, address, read_only);
  throw Halt{};
}

}  // namespace hipguide::driver
