#include "sim/launcher/box.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <ranges>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/toml_table.hpp"

namespace hipguide::sim {
namespace {

constexpr int64_t box_format = 1;
constexpr int64_t most_cards = 8;
constexpr int64_t most_partitions = 8;

const std::map<std::string, std::string> built_in_boxes{
#include "built_in_boxes.inc"
};

const std::map<std::string, int> device_states{
    {"open", 0}, {"absent", ENOENT}, {"denied", EACCES}, {"blocked", EPERM}, {"no-gpu", EINVAL}};

template <class Map>
Strings keys_of(const Map& map) {
  const auto keys = std::views::keys(map);
  return {keys.begin(), keys.end()};
}

std::string no_such_box(const std::string& name) {
  return "there is no box named '" + name + "'. The boxes are: " + join(built_in_box_names(), ", ");
}

std::optional<uint64_t> number(const TomlTable& table, const std::string& key, int64_t least = 0,
                               int64_t most = std::numeric_limits<int64_t>::max()) {
  const std::optional<int64_t> value = table.integer(key);
  if (!value) return std::nullopt;
  if (*value < least) table.fail(key, "'" + key + "' must be at least " + std::to_string(least));
  if (*value > most) table.fail(key, "'" + key + "' must be at most " + std::to_string(most));
  return *value;
}

void read_numbers(const TomlTable& table, Properties& numbers) {
  for (const std::string& key : table.keys()) numbers[key] = *number(table, key);
}

void read_cards(const TomlTable& table, Box::Cards& cards) {
  table.allow_only({"count", "bound", "other_driver", "name", "memory", "partitions", "cache_kib"});
  cards.count = number(table, "count", 0, most_cards).value_or(cards.count);
  if (table.has("bound"))
    cards.bound = number(table, "bound", 0, static_cast<int64_t>(cards.count));
  cards.other_driver = table.string("other_driver").value_or(cards.other_driver);
  if (cards.other_driver.find_first_of("/.") != std::string::npos) {
    table.fail("other_driver", "'other_driver' must be a driver's name, such as \"vfio-pci\"");
  }
  cards.name = table.string("name").value_or(cards.name);
  cards.memory = number(table, "memory").value_or(cards.memory);
  cards.partitions = number(table, "partitions", 1, most_partitions).value_or(cards.partitions);
  if (cards.partitions == 5 || cards.partitions == 7) {
    table.fail("partitions",
               "no partition mode has " + std::to_string(cards.partitions) + " parts");
  }
  if (const auto caches = table.table("cache_kib")) {
    caches->allow_only({"l1", "l2", "l3"});
    read_numbers(*caches, cards.cache_kib);
  }
}

void read_devices(const TomlTable& table, Box& box) {
  for (const std::string& key : table.keys()) {
    if (key != "kfd" && key != "render" && !key.starts_with("renderD")) {
      table.fail(key, "unknown device '" + key + "'; use kfd, render or a name like renderD128");
    }
    const auto state = device_states.find(table.required_string(key));
    if (state == device_states.end()) {
      table.fail(key, "'" + key + "' must be one of: " + join(keys_of(device_states), ", "));
    }
    box.devices[key] = state->second;
  }
}

// A box may come from anyone, so its paths must stay inside the staged tree.
std::string checked_path(const TomlTable& table, const std::string& key, const std::string& path) {
  const fs::path parsed(path);
  if (!parsed.is_absolute() || !parsed.has_filename() || contains(path, "//") ||
      parsed.lexically_normal() != parsed || contains(path, std::string_view("\0", 1))) {
    table.fail(key, "'" + path + "' must be a plain absolute path, such as \"/proc/cmdline\"");
  }
  return path;
}

fs::path read_opt(const TomlTable& top, const Box& box, const fs::path& box_file) {
  const fs::path folder = fs::absolute(box_file).parent_path() / top.required_string("opt");
  std::error_code unreadable;
  if (!fs::is_directory(folder, unreadable)) {
    top.fail("opt", "'opt' must name a folder, and " + folder.string() + " is none");
  }
  for (const std::string& path : keys_of(box.files)) {
    if ((path + "/").starts_with("/opt/")) {
      top.fail("opt", "a box with 'opt' cannot also change " + path + ": that folder is real");
    }
  }
  return fs::canonical(folder);
}

Box parse_box(const std::string& text, const std::string& file_name) {
  const TomlTable top = TomlTable::parse(text, file_name);
  if (top.integer("format") != box_format) {
    top.fail("format", "this hipguide reads box files that say: format = 1");
  }
  top.allow_only({"format", "summary", "extends", "remove", "driver", "cards", "properties",
                  "devices", "files", "opt"});
  Box box;
  if (const auto base = top.string("extends")) {
    if (!built_in_boxes.contains(*base)) top.fail("extends", no_such_box(*base));
    box = load_box(*base);
  }
  box.summary = top.string("summary").value_or(box.summary);
  if (const auto driver = top.table("driver")) {
    driver->allow_only({"loaded", "version"});
    box.driver_loaded = driver->boolean("loaded").value_or(box.driver_loaded);
    box.driver_version = driver->string("version").value_or(box.driver_version);
  }
  if (const auto cards = top.table("cards")) read_cards(*cards, box.cards);
  if (const auto properties = top.table("properties")) read_numbers(*properties, box.properties);
  if (const auto devices = top.table("devices")) read_devices(*devices, box);
  for (const std::string& path : top.strings("remove").value_or(Strings{})) {
    box.files[checked_path(top, "remove", path)] = std::nullopt;
  }
  if (const auto files = top.table("files")) {
    for (const std::string& path : files->keys()) {
      box.files[checked_path(*files, path, path)] = files->string(path);
    }
  }
  if (top.has("opt")) box.opt = read_opt(top, box, file_name);
  return box;
}

}  // namespace

Strings built_in_box_names() { return keys_of(built_in_boxes); }

Box load_box(const std::string& name_or_path) {
  if (const auto found = built_in_boxes.find(name_or_path); found != built_in_boxes.end()) {
    return parse_box(found->second, name_or_path + ".toml");
  }
  const bool looks_like_path = name_or_path.find_first_of("/.") != std::string::npos;
  if (!looks_like_path) throw InputError(no_such_box(name_or_path));
  return parse_box(read_text(name_or_path), name_or_path);
}

}  // namespace hipguide::sim
