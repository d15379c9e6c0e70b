// The layouts are those of LLVM's OffloadBundle.cpp and OffloadBinary.cpp, and of nvcc's output.
#include "scan/binary/offload.hpp"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

namespace hipguide::binary {
namespace {

constexpr uint64_t most_images = 4096;
constexpr uint64_t longest_id = 256;

uint64_t checked_count(uint64_t count) {
  if (count > most_images) throw Damage("a bundle declares " + std::to_string(count) + " entries");
  return count;
}

[[noreturn]] void unknown(const std::string& what, uint64_t number) {
  throw Damage(what + " " + std::to_string(number) + " is not one that hipguide knows");
}

Container read_bundle(const Bytes& bytes) {
  struct Entry {
    uint64_t offset, size, id_size;
  };
  Container bundle{.is_bundle = true};
  uint64_t at = bundle_magic.size() + sizeof(uint64_t);
  for (uint64_t left = checked_count(bytes.get<uint64_t>(bundle_magic.size())); left > 0; --left) {
    const auto entry = bytes.get<Entry>(at);
    const Bytes id = bytes.part(at + sizeof entry, entry.id_size, "a bundle");
    const Bytes image = bytes.part(entry.offset, entry.size, "a bundle");
    const std::string target = bundle_target(id.peek(0, longest_id));
    if (!target.empty()) bundle.images.push_back({target, image});
    at += sizeof entry + id.size();
    bundle.size = std::max(bundle.size, entry.offset + entry.size);
  }
  bundle.size = std::max(bundle.size, at);
  return bundle;
}

// These two return the length of the stream.
uint64_t unpack_zlib(const Bytes& packed, Spool& spool) {
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
  std::string input;
  std::string output(Bytes::block_size, '\0');
  for (int status = Z_OK; status != Z_STREAM_END;) {
    if (stream.avail_in == 0) {
      input = packed.peek(stream.total_in, Bytes::block_size);
      stream.next_in = reinterpret_cast<Bytef*>(input.data());
      stream.avail_in = input.size();
    }
    stream.next_out = reinterpret_cast<Bytef*>(output.data());
    stream.avail_out = output.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw Damage("a compressed bundle is cut short");
    if (status != Z_OK && status != Z_STREAM_END) throw Damage("a compressed bundle is corrupt");
    spool.append({output.data(), output.size() - stream.avail_out});
  }
  return stream.total_in;
}

uint64_t unpack_zstd(const Bytes& packed, Spool& spool) {
  const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!stream) throw std::bad_alloc();
  std::string input;
  std::string output(Bytes::block_size, '\0');
  ZSTD_inBuffer in{};
  uint64_t input_at = 0;
  for (size_t status = 1; status != 0;) {
    if (in.pos == in.size) {
      input_at += in.size;
      input = packed.peek(input_at, Bytes::block_size);
      in = {input.data(), input.size(), 0};
    }
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    status = ZSTD_decompressStream(stream.get(), &out, &in);
    if (ZSTD_isError(status) != 0) {
      throw Damage(std::string("a compressed bundle is corrupt: ") + ZSTD_getErrorName(status));
    }
    if (status != 0 && in.size == 0 && out.pos == 0) {
      throw Damage("a compressed bundle is cut short");
    }
    spool.append({output.data(), out.pos});
  }
  return input_at + in.pos;
}

Container read_compressed_bundle(const Bytes& bytes) {
  // After the method: the packed size (from version 2), the unpacked size, and an 8-byte hash.
  // Version 3 widens the sizes. The stream itself says where it ends, in every version.
  const auto version = bytes.get<uint16_t>(4);
  const auto method = bytes.get<uint16_t>(6);
  if (version < 1 || version > 3) unknown("compressed bundle version", version);
  if (method > 1) unknown("compression method", method);
  const uint64_t header_size = std::array{20, 24, 32}.at(version - 1);
  const uint64_t size =
      version == 3 ? bytes.get<uint64_t>(16) : bytes.get<uint32_t>(4 + 4 * version);

  Spool spool(size, bytes.budget());
  const uint64_t length = (method == 0 ? unpack_zlib : unpack_zstd)(bytes.from(header_size), spool);
  const Bytes unpacked = std::move(spool).finish();
  if (unpacked.peek(0, bundle_magic.size()) != bundle_magic) {
    throw Damage("a compressed bundle holds something else");
  }
  Container bundle = read_bundle(unpacked);
  bundle.size = header_size + length;
  return bundle;
}

Container read_offload_binary(const Bytes& bytes) {
  struct Header {
    uint32_t magic, version;
    uint64_t size, entries_at, entry_count;  // Version 1 has one entry, and gives its size here.
  };
  struct Entry {
    uint64_t kinds_and_flags, strings_at, string_count, image_at, image_size;
  };
  const auto header = bytes.get<Header>(0);
  if (header.version < 1 || header.version > 2) unknown("offload binary version", header.version);
  constexpr std::string_view what = "an offload binary";
  const Bytes whole = bytes.part(0, header.size, what);
  if (whole.size() < sizeof header) throw Damage("an offload binary is cut short");
  const uint64_t count = header.version == 1 ? 1 : checked_count(header.entry_count);
  const Bytes entries = whole.table(header.entries_at, count, sizeof(Entry), what);
  const uint64_t pair_size = header.version == 1 ? 16 : 24;  // Version 2 adds the value's size.

  Container container{.size = header.size};
  for (uint64_t index = 0; index < count; ++index) {
    const auto entry = entries.get<Entry>(index * sizeof(Entry));
    const Bytes pairs = whole.table(entry.strings_at, entry.string_count, pair_size, what);
    std::string target;
    for (uint64_t at = 0; at < pairs.size() && target.empty(); at += pair_size) {
      if (whole.c_string(pairs.get<uint64_t>(at)) != "arch") continue;
      target = whole.c_string(pairs.get<uint64_t>(at + 8)).substr(0, longest_id);
    }
    // OpenMP can offload to the CPU, and then names no architecture.
    if (target.empty()) continue;
    container.images.push_back({target, whole.part(entry.image_at, entry.image_size, what)});
  }
  return container;
}

Container read_nvidia_fat_binary(const Bytes& bytes) {
  struct Header {
    uint32_t magic;
    uint16_t version, size;
    uint64_t entries_size;
  };
  struct Entry {
    uint16_t kind, version;
    uint32_t size;
    uint64_t image_size;
    std::array<uint32_t, 3> before_architecture;
    uint32_t architecture;
    uint64_t before_flags, flags;
  };
  constexpr uint16_t machine_code = 2;
  constexpr uint64_t architecture_specific = 1 << 20;
  constexpr std::string_view what = "an NVIDIA fat binary";
  const auto header = bytes.get<Header>(0);
  if (header.size < sizeof header) throw Damage("an NVIDIA fat binary is malformed");
  Bytes rest = bytes.part(header.size, header.entries_size, what);
  Container container{.size = header.size + rest.size()};
  while (rest.size() > 0) {
    const auto entry = rest.get<Entry>(0);
    if (entry.size < sizeof entry) throw Damage("an NVIDIA fat binary is malformed");
    const std::string target = (entry.kind == machine_code ? "sm_" : "compute_") +
                               std::to_string(entry.architecture) +
                               ((entry.flags & architecture_specific) != 0 ? "a" : "");
    container.images.push_back({target, rest.part(entry.size, entry.image_size, what)});
    checked_count(container.images.size());
    rest = rest.from(entry.size + entry.image_size);
  }
  return container;
}

struct Format {
  std::string_view magic;
  Container (*read)(const Bytes&);
};
constexpr std::array formats{Format{bundle_magic, read_bundle},
                             Format{"CCOB", read_compressed_bundle},
                             Format{"\x10\xff\x10\xad", read_offload_binary},
                             Format{"\x50\xed\x55\xba", read_nvidia_fat_binary}};

const Format* format_of(std::string_view start) {
  // Text can begin with a magic of letters, but has no zero in the version or count after it.
  if (start.substr(0, bundle_magic.size() + 8).find('\0') == std::string_view::npos) return nullptr;
  for (const Format& format : formats) {
    if (start.starts_with(format.magic)) return &format;
  }
  return nullptr;
}

}  // namespace

bool is_container(std::string_view start) { return format_of(start) != nullptr; }

Container read_container(const Bytes& bytes) {
  const Format* format = format_of(bytes.peek(0, bundle_magic.size() + 8));
  if (format == nullptr) throw Damage("there is something other than a bundle");
  return format->read(bytes);
}

uint64_t find_container(const Bytes& bytes, uint64_t from) {
  for (; from < bytes.size(); from += Bytes::block_size) {
    const std::string block = bytes.peek(from, Bytes::block_size + bundle_magic.size());
    size_t first = std::string::npos;
    for (const Format& format : formats) first = std::min(first, block.find(format.magic));
    if (first < Bytes::block_size) return from + first;
  }
  return bytes.size();
}

std::string bundle_target(std::string_view id) {
  if (id.starts_with("host-")) return "";
  // The triple before the target has three parts or four, and the target may have hyphens too.
  for (const std::string_view start : {"-gfx", "-amdgcnspirv", "-sm_"}) {
    if (const size_t at = id.find(start); at != std::string_view::npos) {
      return std::string(id.substr(at + 1));
    }
  }
  return std::string(id);
}

}  // namespace hipguide::binary
