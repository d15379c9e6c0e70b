#include "support/toml_table.hpp"

#include <algorithm>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "support/error.hpp"

namespace hipguide {
namespace {

int line_in_file(const toml::node& node) { return static_cast<int>(node.source().begin.line); }

template <typename Value>
std::optional<Value> exact_value(const TomlTable& owner, const toml::table& table,
                                 const std::string& key, const std::string& description) {
  if (!table.contains(key)) return std::nullopt;
  std::optional<Value> value = table[key].value_exact<Value>();
  if (!value) owner.fail(key, "'" + key + "' must be " + description);
  return value;
}

}  // namespace

struct TomlTable::Node {
  std::shared_ptr<const toml::table> document;
  const toml::table* table;
  std::string file_name;
};

TomlTable::TomlTable(Node node) : node_(std::make_shared<Node>(std::move(node))) {}

TomlTable TomlTable::parse(const std::string& text, const std::string& file_name) {
  try {
    const auto document = std::make_shared<const toml::table>(toml::parse(text));
    return TomlTable({document, document.get(), file_name});
  } catch (const toml::parse_error& error) {
    throw InputError(file_name + ":" + std::to_string(error.source().begin.line) + ": " +
                     std::string(error.description()));
  }
}

void TomlTable::allow_only(const Strings& known_keys) const {
  for (const std::string& key : keys()) {
    if (std::ranges::count(known_keys, key) != 0) continue;
    fail(key, "unknown key '" + key + "'; did you mean '" + nearest(key, known_keys).at(0) +
                  "'? The keys here are: " + join(known_keys, ", "));
  }
}

Strings TomlTable::keys() const {
  Strings names;
  for (const auto& [key, value] : *node_->table) names.emplace_back(key.str());
  return names;
}

bool TomlTable::has(const std::string& key) const { return node_->table->contains(key); }

int TomlTable::line() const { return std::max(1, line_in_file(*node_->table)); }

int TomlTable::line_of(const std::string& key) const {
  return has(key) ? line_in_file(node_->table->at(key)) : line();
}

std::optional<std::string> TomlTable::string(const std::string& key) const {
  return exact_value<std::string>(*this, *node_->table, key, "a string in quotes");
}

std::string TomlTable::required_string(const std::string& key) const {
  const std::optional<std::string> value = string(key);
  if (!value) fail(key, "missing key '" + key + "'");
  if (trim(*value).empty()) fail(key, "'" + key + "' is empty");
  return *value;
}

std::optional<int64_t> TomlTable::integer(const std::string& key) const {
  return exact_value<int64_t>(*this, *node_->table, key, "a whole number");
}

std::optional<bool> TomlTable::boolean(const std::string& key) const {
  return exact_value<bool>(*this, *node_->table, key, "true or false");
}

std::optional<Strings> TomlTable::strings(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const toml::array* array = (*node_->table)[key].as_array();
  const std::string wrong_type = "'" + key + R"(' must be a list of strings, such as ["a", "b"])";
  if (array == nullptr) fail(key, wrong_type);
  Strings values;
  for (const toml::node& element : *array) {
    if (!element.is_string()) fail(line_in_file(element), wrong_type);
    values.push_back(element.as_string()->get());
    if (trim(values.back()).empty())
      fail(line_in_file(element), "an empty string in '" + key + "'");
  }
  return values;
}

std::vector<int> TomlTable::lines_of_elements(const std::string& key) const {
  std::vector<int> lines;
  if (const toml::array* array = (*node_->table)[key].as_array()) {
    for (const toml::node& element : *array) lines.push_back(line_in_file(element));
  }
  return lines;
}

std::optional<TomlTable> TomlTable::table(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const toml::table* table = (*node_->table)[key].as_table();
  if (table == nullptr) fail(key, "'" + key + "' must be a table, in single brackets");
  return TomlTable({node_->document, table, node_->file_name});
}

std::vector<TomlTable> TomlTable::tables(const std::string& key) const {
  if (!has(key)) return {};
  const toml::array* array = (*node_->table)[key].as_array();
  if (array == nullptr || !array->is_array_of_tables()) {
    fail(key, "'" + key + "' must be a list of tables, each in double brackets");
  }
  std::vector<TomlTable> tables;
  for (const toml::node& element : *array) {
    tables.push_back(TomlTable({node_->document, element.as_table(), node_->file_name}));
  }
  return tables;
}

void TomlTable::fail(const std::string& key, const std::string& cause) const {
  fail(line_of(key), cause);
}

void TomlTable::fail(int line, const std::string& cause) const {
  throw InputError(node_->file_name + ":" + std::to_string(line) + ": " + cause);
}

}  // namespace hipguide
