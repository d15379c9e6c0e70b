#include "events.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <limits>
#include <span>

#include "process.hpp"

namespace hipguide::driver {

/// One event's part in a call of wait().
class Events::Wait {
 public:
  Wait(std::shared_ptr<Event> event, abi::EventData& data, std::condition_variable& alarm)
      : event_(std::move(event)), data_(&data), alarm_(&alarm), age_(event_->age) {
    already_ = event_->signalled || (uses_age() && data.last_age != age_);
    if (event_->auto_reset) event_->signalled = false;
    event_->waiters.push_back(alarm_);
  }

  [[nodiscard]] bool happened() const { return already_ || event_->age != age_; }
  [[nodiscard]] bool destroyed() const { return event_->destroyed; }

  void finish(bool completed) {
    std::erase(event_->waiters, alarm_);
    if (!completed || !happened()) return;
    if (uses_age()) data_->last_age = event_->age;
    if (event_->type == KFD_IOC_EVENT_MEMORY) data_->fault = event_->fault;
  }

 private:
  [[nodiscard]] bool uses_age() const {
    return event_->type == KFD_IOC_EVENT_SIGNAL && data_->last_age != 0;
  }

  std::shared_ptr<Event> event_;
  abi::EventData* data_;
  std::condition_variable* alarm_;
  std::uint64_t age_;
  bool already_ = false;
};

int Events::create(kfd_ioctl_create_event_args& args) {
  // A signal event's id is also its slot in the runtime's page of mailboxes.
  const bool has_slot = args.event_type == KFD_IOC_EVENT_SIGNAL;
  const std::scoped_lock lock(mutex_);
  std::uint32_t id = has_slot ? 1 : KFD_SIGNAL_EVENT_LIMIT;
  for (auto used = events_.find(id); used != events_.end() && used->first == id; ++used) ++id;
  if (has_slot && id >= KFD_SIGNAL_EVENT_LIMIT) return ENOSPC;

  auto event = std::make_shared<Event>();
  event->type = args.event_type;
  event->auto_reset = args.auto_reset != 0;
  events_[id] = event;
  args.event_id = args.event_trigger_data = args.event_slot_index = id;
  args.event_page_offset = has_slot ? page_size : 0;
  return 0;
}

int Events::destroy(std::uint32_t id) {
  const std::scoped_lock lock(mutex_);
  const auto node = events_.extract(id);
  if (!node) return EINVAL;
  node.mapped()->destroyed = true;
  signal(*node.mapped());
  return 0;
}

int Events::set(std::uint32_t id) {
  const std::scoped_lock lock(mutex_);
  const auto found = events_.find(id);
  if (found == events_.end()) return EINVAL;
  signal(*found->second);
  return 0;
}

int Events::reset(std::uint32_t id) {
  const std::scoped_lock lock(mutex_);
  const auto found = events_.find(id);
  if (found == events_.end()) return EINVAL;
  found->second->signalled = false;
  return 0;
}

int Events::wait(kfd_ioctl_wait_events_args& args) {
  const std::span wanted(to_pointer<abi::EventData>(args.events_ptr), args.num_events);
  std::unique_lock lock(mutex_);
  const auto exists = [&](const abi::EventData& data) { return events_.contains(data.event_id); };
  if (!std::ranges::all_of(wanted, exists)) return EINVAL;

  std::condition_variable alarm;
  std::vector<Wait> waits;
  waits.reserve(wanted.size());
  for (abi::EventData& data : wanted) waits.emplace_back(events_[data.event_id], data, alarm);

  const auto broken = [&] { return std::ranges::any_of(waits, &Wait::destroyed); };
  const auto over = [&] {
    return broken() || (args.wait_for_all != 0 ? std::ranges::all_of(waits, &Wait::happened)
                                               : std::ranges::any_of(waits, &Wait::happened));
  };
  if (args.timeout == std::numeric_limits<std::uint32_t>::max()) {
    alarm.wait(lock, over);
  } else {
    alarm.wait_for(lock, std::chrono::milliseconds(args.timeout), over);
  }

  const bool completed = over();
  for (Wait& wait : waits) wait.finish(completed);
  args.wait_result = completed ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
  return broken() ? EIO : 0;
}

void Events::interrupt(std::uint32_t payload) {
  // Waking too many is harmless: each waiter checks its signal's value again.
  constexpr std::uint32_t known_ids = 256;
  const std::scoped_lock lock(mutex_);
  for (std::uint32_t id = payload % known_ids; id < KFD_SIGNAL_EVENT_LIMIT; id += known_ids) {
    if (const auto found = events_.find(id); found != events_.end()) signal(*found->second);
  }
}

void Events::raise_memory_fault(std::uint32_t gpu_id, std::uint64_t address, bool read_only) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, event] : events_) {
    if (event->type != KFD_IOC_EVENT_MEMORY) continue;
    event->fault.not_present = read_only ? 0 : 1;
    event->fault.read_only = read_only ? 1 : 0;
    event->fault.address = address - address % page_size;  // Hardware knows only the page.
    event->fault.gpu_id = gpu_id;
    signal(*event);
  }
}

void Events::signal(Event& event) {
  event.signalled = !event.auto_reset || event.waiters.empty();
  ++event.age;
  for (std::condition_variable* waiter : event.waiters) waiter->notify_one();
}

}  // namespace hipguide::driver
