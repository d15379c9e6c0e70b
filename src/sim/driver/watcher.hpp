#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace hipguide::driver {

/// Lets threads sleep until a word in memory changes.
///
/// Doorbells and signals are plain stores, which wake nobody. The driver calls poke() wherever it
/// learns that one may have happened. For the stores that it cannot see, one thread polls, ever
/// more rarely as the last poke recedes.
class Watcher {
 public:
  using Clock = std::chrono::steady_clock;
  /// Called from any thread, under the watcher's lock: it should only load and compare.
  using Condition = std::function<bool()>;

  /// False if the deadline came first.
  bool wait(const Condition& ready, Clock::time_point deadline = Clock::time_point::max());
  void poke();
  /// The body of the polling thread.
  [[noreturn]] void poll();

 private:
  struct Sleeper {
    const Condition* ready = nullptr;
    bool woken = false;
    std::condition_variable alarm;
  };

  void note_activity();
  void wake_ready();

  std::mutex mutex_;
  std::vector<Sleeper*> sleepers_;
  std::condition_variable activity_;
  Clock::time_point last_activity_ = Clock::now();
  bool dozing_ = false;
};

}  // namespace hipguide::driver
