// Bytes that can be read only once and in order, such as a pipe's or a compressed file's.
#pragma once

#include <exception>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace hipguide {

// A part that cannot be read. The parts beside it may still be.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Gives the next block, which lasts until the next call, or an empty one at the end.
using BlockSource = std::function<std::string_view()>;

class Stream {
 public:
  explicit Stream(BlockSource source) : source_(std::move(source)) {}

  // Up to `size` of the bytes that next() will give.
  std::string_view peek(size_t size) {
    if (std::exchange(given_, false)) ahead_.clear();
    while (ahead_.size() < size && !ended_) ahead_ += pull();
    return std::string_view(ahead_).substr(0, size);
  }

  // As a BlockSource.
  std::string_view next() {
    if (!ahead_.empty() && !std::exchange(given_, true)) return ahead_;
    return ended_ ? std::string_view() : pull();
  }

 private:
  // A failure is repeated, so that no later reader takes it for the end.
  std::string_view pull() {
    if (failure_) std::rethrow_exception(failure_);
    try {
      const std::string_view block = source_();
      ended_ = block.empty();
      return block;
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
  }

  BlockSource source_;
  std::string ahead_;
  bool given_ = false;
  bool ended_ = false;
  std::exception_ptr failure_;
};

}  // namespace hipguide
