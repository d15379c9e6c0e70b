// Archives and compressed files. Nothing is written to disk, and whatever is wrong throws Damage.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "support/stream.hpp"

namespace hipguide {

enum class Packing : uint8_t { none, gzip, xz, bzip2, zstd, zip, tar, ar };

inline constexpr size_t packing_start_size = 512;

// From a file's first bytes.
Packing packing_of(std::string_view start);

inline bool is_compression(Packing packing) {
  return packing >= Packing::gzip && packing <= Packing::zstd;
}

// `packed` must outlive the result.
BlockSource decompress(Stream& packed, Packing compression);

struct SeekableInput {
  uint64_t size;
  std::function<void(uint64_t offset, char* destination, size_t size)> copy;
};

struct ArchiveMember {
  std::string name;  // Empty if it cannot be decoded.
  std::optional<uint64_t> size;
  std::string link;  // If it is one, the member that it stands for.
};

class ArchiveReader {
 public:
  // A zip file lists its members at its end, so it cannot be a stream.
  ArchiveReader(Stream& input, Packing packing);
  ArchiveReader(SeekableInput input, Packing packing);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;
  ~ArchiveReader();

  // The next file or link. After Damage from here, there are no more.
  std::optional<ArchiveMember> next();
  // That member's bytes, as a BlockSource. After Damage from here, next() may still work.
  std::string_view read();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hipguide
