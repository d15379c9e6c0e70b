#include "run/thread_pool.hpp"

namespace hipguide::gpu {

void ThreadPool::Offer::post(std::size_t helpers) {
  const std::scoped_lock lock(pool_->mutex_);
  while (pool_->threads_.size() < helpers) pool_->threads_.emplace_back(&ThreadPool::serve, pool_);
  pool_->offers_.insert(pool_->offers_.end(), helpers, this);
  pool_->posted_.notify_all();
}

ThreadPool::Offer::~Offer() {
  std::unique_lock lock(pool_->mutex_);
  std::erase(pool_->offers_, this);
  pool_->finished_.wait(lock, [this] { return running_ == 0; });
}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    posted_.wait(lock, [this] { return closing_ || !offers_.empty(); });
    if (closing_) return;
    Offer* offer = offers_.front();
    offers_.pop_front();
    ++offer->running_;
    lock.unlock();
    offer->work_();
    lock.lock();
    --offer->running_;
    finished_.notify_all();
  }
}

}  // namespace hipguide::gpu
