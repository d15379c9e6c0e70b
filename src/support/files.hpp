#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace hipguide {

namespace fs = std::filesystem;

inline constexpr size_t largest_text_file = size_t{1} << 20;

// The file as decode_text gives it. Throws InputError if it is unreadable or larger than `limit`.
std::string read_text(const fs::path& path, size_t limit = largest_text_file);

// Creates the folders above `path`. Readers see the old file or the new one, never a part.
void write_file(const fs::path& path, std::string_view contents);

std::optional<fs::path> find_program(std::string_view name);
fs::path own_executable();

// The variable's value, or empty.
std::string environment_variable(const std::string& name);

class FileDescriptor {
 public:
  explicit FileDescriptor(int descriptor = -1) : descriptor_(descriptor) {}
  FileDescriptor(const FileDescriptor&) = delete;
  FileDescriptor& operator=(const FileDescriptor&) = delete;
  ~FileDescriptor() { close(); }

  int get() const { return descriptor_; }
  void close();

 private:
  int descriptor_;
};

// Waits for, then holds, a lock that other threads and processes respect.
class FileLock {
 public:
  explicit FileLock(const fs::path& path);

 private:
  FileDescriptor file_;
};

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace hipguide
