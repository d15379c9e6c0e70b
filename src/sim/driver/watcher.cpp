#include "watcher.hpp"

#include <algorithm>

namespace hipguide::driver {

using namespace std::chrono_literals;

bool Watcher::wait(const Condition& ready, Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  if (ready()) return true;
  Sleeper sleeper;
  sleeper.ready = &ready;
  sleepers_.push_back(&sleeper);
  sleeper.alarm.wait_until(lock, deadline, [&] { return sleeper.woken; });
  std::erase(sleepers_, &sleeper);
  return sleeper.woken;
}

void Watcher::poke() {
  const std::scoped_lock lock(mutex_);
  note_activity();
  wake_ready();
}

void Watcher::poll() {
  constexpr Clock::duration shortest = 200us;
  constexpr Clock::duration longest = 20ms;
  std::unique_lock lock(mutex_);
  for (;;) {
    const auto pause = std::clamp((Clock::now() - last_activity_) / 4, shortest, longest);
    dozing_ = pause > 4 * shortest;
    activity_.wait_for(lock, pause);
    wake_ready();
  }
}

void Watcher::note_activity() {
  last_activity_ = Clock::now();
  if (dozing_) activity_.notify_one();
  dozing_ = false;
}

void Watcher::wake_ready() {
  for (Sleeper* sleeper : sleepers_) {
    if (sleeper->woken || !(*sleeper->ready)()) continue;
    sleeper->woken = true;
    sleeper->alarm.notify_one();
  }
}

}  // namespace hipguide::driver
