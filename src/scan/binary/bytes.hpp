// Bounds-checked reading of a file that may be huge, damaged or hostile.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "support/files.hpp"
#include "support/stream.hpp"

namespace hipguide::binary {

inline constexpr uint64_t mebibyte = uint64_t{1} << 20;

// The bytes that may still be read or unpacked for one file. Since every loop reads, this bounds
// the time that parts which overlap, or which are packed inside one another, can take.
class Budget {
 public:
  explicit Budget(uint64_t bytes) : left_(bytes) {}

  void spend(uint64_t bytes);

 private:
  uint64_t left_;
};

// A range of a file or of a string, cheap to copy. A read outside it throws Damage.
class Bytes {
 public:
  static constexpr uint64_t block_size = 65536;

  Bytes(std::string contents, Budget& budget);
  Bytes(std::shared_ptr<const FileDescriptor> file, uint64_t size, Budget& budget);

  uint64_t size() const { return size_; }
  Budget& budget() const { return *budget_; }

  // `what` names the part in the message, should it not fit.
  Bytes part(uint64_t offset, uint64_t size, std::string_view what) const;
  Bytes table(uint64_t offset, uint64_t rows, uint64_t row_size, std::string_view what) const;
  Bytes from(uint64_t offset) const;

  void copy(uint64_t offset, void* destination, uint64_t size) const;
  // These two stop at the end.
  std::string peek(uint64_t offset, uint64_t size) const;
  std::string c_string(uint64_t offset) const;
  // For a table that is read many times.
  std::string whole() const;
  Bytes in_memory() const { return {whole(), *budget_}; }

  // Every format here is little-endian, as the host is.
  template <class T>
    requires std::is_trivially_copyable_v<T>
  T get(uint64_t offset) const {
    T value{};
    copy(offset, &value, sizeof value);
    return value;
  }

 private:
  std::shared_ptr<const std::string> memory_;
  std::shared_ptr<const FileDescriptor> file_;
  uint64_t start_ = 0;
  uint64_t size_;
  Budget* budget_;
};

// Collects unpacked bytes: in a file with no name, or in memory if they are few or the temporary
// folder has no room.
class Spool {
 public:
  // Refuses a size past the limits before anything is unpacked.
  Spool(std::optional<uint64_t> declared_size, Budget& budget);

  void append(std::string_view bytes);
  Bytes finish() &&;

 private:
  void write(std::string_view bytes);
  void keep_in_memory(uint64_t size);

  std::string memory_;  // What follows the bytes in the file.
  std::shared_ptr<const FileDescriptor> file_;
  uint64_t in_file_ = 0;
  std::string no_room_;  // Why the file was given up.
  std::optional<uint64_t> declared_size_;
  Budget* budget_;
};

constexpr uint64_t round_up(uint64_t value, uint64_t step) {
  return (value + step - 1) / step * step;
}

}  // namespace hipguide::binary
