// What doctor found, and the forms in which it is printed.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace hipguide::doctor {

inline constexpr int report_format = 1;

enum class Status : uint8_t { ok, warn, fail, blocked };
inline constexpr std::array status_names{"ok", "warn", "fail", "blocked"};

// Where the fix goes. `launch` is the options of the container or the job.
enum class Fault : uint8_t { none, host, image, launch, environment };
inline constexpr std::array fault_names{"", "host", "image", "launch", "environment"};

// Numbered from 1 in reports.
enum class Layer : uint8_t { devices, target, user_space, environment, kernel, python, readiness };
inline constexpr std::array layer_names{"Driver and devices", "GPU target", "ROCm user space",
                                        "Environment",        "Kernel",     "Python",
                                        "Training readiness"};

inline std::string name_of(Status value) { return status_names.at(static_cast<size_t>(value)); }
inline std::string name_of(Fault value) { return fault_names.at(static_cast<size_t>(value)); }
inline std::string name_of(Layer value) { return layer_names.at(static_cast<size_t>(value)); }

struct Remedy {
  Fault fault = Fault::none;
  std::string fix;
  std::string id;  // The case that explains it.
};

struct Finding {
  Status status = Status::ok;
  std::string detail;
  Remedy remedy;
};

inline Finding ok(std::string detail) { return {Status::ok, std::move(detail), {}}; }
inline Finding warn(std::string detail, Remedy remedy) {
  return {Status::warn, std::move(detail), std::move(remedy)};
}
inline Finding fail(std::string detail, Remedy remedy) {
  return {Status::fail, std::move(detail), std::move(remedy)};
}

struct Check {
  Layer layer;
  std::string name;
  Finding finding;
};

// What should be the same on every node of a cluster.
using Facts = std::map<std::string, std::string>;

struct Report {
  std::string node;
  bool staged = false;  // By `hipguide sim`.
  Facts facts;
  std::vector<Check> checks;
  Strings not_checked;

  const Check* first(Status status) const;
  Status verdict() const;
};

std::string as_text(const Report& report, bool findings_only);
std::string as_markdown(const Report& report);
std::string as_json(const Report& report);

// "1 GPU", "8 GPUs".
std::string counted(size_t count, const std::string& noun);
// The first few, and how many more there are.
std::string listed(Strings names, size_t most = 8);
// One line without control characters, cut to a length that suits a report.
std::string printable(std::string_view text, size_t most = 1000);

}  // namespace hipguide::doctor
