// Slow to compile: include it from source files only.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace hipguide {

using Json = nlohmann::json;

// Programs print bytes that are not UTF-8, and those must not cost the rest of the output.
inline std::string dump(const Json& value) {
  return value.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace hipguide
