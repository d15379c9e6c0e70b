#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hipguide::gpu {

/// Threads that join in work which its owner would finish alone anyway. They start on first use.
class ThreadPool {
 public:
  /// Work that free threads may join between post() and its destruction, which waits for them.
  class Offer {
   public:
    Offer(ThreadPool& pool, std::function<void()> work) : pool_(&pool), work_(std::move(work)) {}
    Offer(const Offer&) = delete;
    Offer& operator=(const Offer&) = delete;
    ~Offer();

    void post(std::size_t helpers);

   private:
    friend ThreadPool;
    ThreadPool* pool_;
    std::function<void()> work_;
    unsigned running_ = 0;
  };

  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  std::deque<Offer*> offers_;  ///< Each once for every helper that it still wants.
  std::vector<std::thread> threads_;
  bool closing_ = false;
};

}  // namespace hipguide::gpu
