#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace hipguide {

// A TOML table that is read strictly: every mistake is an InputError with the file and the line.
class TomlTable {
 public:
  static TomlTable parse(const std::string& text, const std::string& file_name);

  // Refuses any other key, so that a misspelt one cannot silently turn something off.
  void allow_only(const Strings& known_keys) const;

  Strings keys() const;
  bool has(const std::string& key) const;
  int line() const;
  int line_of(const std::string& key) const;

  std::optional<std::string> string(const std::string& key) const;
  std::string required_string(const std::string& key) const;
  std::optional<int64_t> integer(const std::string& key) const;
  std::optional<bool> boolean(const std::string& key) const;
  std::optional<Strings> strings(const std::string& key) const;
  std::vector<int> lines_of_elements(const std::string& key) const;
  std::optional<TomlTable> table(const std::string& key) const;
  std::vector<TomlTable> tables(const std::string& key) const;

  // Reports the key's line, or the table's if the key is missing.
  [[noreturn]] void fail(const std::string& key, const std::string& cause) const;
  [[noreturn]] void fail(int line, const std::string& cause) const;

 private:
  struct Node;  // Keeps toml++, which is slow to compile, out of this header.
  explicit TomlTable(Node node);
  std::shared_ptr<const Node> node_;
};

}  // namespace hipguide
