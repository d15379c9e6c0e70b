// A machine to stage, as a box file describes it. docs/simulator/index.md has the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "hipguide/sim/staging.hpp"
#include "support/text.hpp"

namespace hipguide::sim {

struct Box {
  std::string summary;

  bool driver_loaded = true;
  std::string driver_version;  // Empty for the kernel's own driver, which states none.

  struct Cards {
    uint64_t count = 0;
    std::optional<uint64_t> bound;  // How many amdgpu has brought up; by default, all.
    std::string other_driver;       // What holds the rest, if anything does.
    std::string name;
    uint64_t memory = 0;
    uint64_t partitions = 1;
    Properties cache_kib;
  } cards;
  Properties properties;  // Of each GPU node.

  // By "kfd", "render" or a render node's name: the errno of opening it, ENOENT if it is absent.
  std::map<std::string, int> devices{{"kfd", 0}, {"render", 0}};

  // By absolute path: the text that replaces what would be staged, or nothing to remove it.
  std::map<std::string, std::optional<std::string>> files;
  std::filesystem::path opt;  // A real folder that is the box's /opt, or empty.
};

Strings built_in_box_names();

// Takes a built-in box's name, or a file's path. Throws InputError.
Box load_box(const std::string& name_or_path);

}  // namespace hipguide::sim
