// Whose code failed, going by the frames, paths and kernel names nearest to an error.
#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "explain/rules.hpp"

namespace hipguide {

inline constexpr size_t lines_before = 40;
inline constexpr size_t lines_after = 8;
inline constexpr size_t most_leads = 2;
inline constexpr size_t most_unblamed = 50;  // Errors with no suspect, before it stops trying.

// The runtime names a faulting kernel after the error, and so before any frame.
inline constexpr const char* kernel_line = "Kernel Name|ShaderName|kernel: ";
inline constexpr const char* traceback_start = R"(Traceback \(most recent call last)";
// A server lists its settings as it starts and as it dies, which names every feature.
inline constexpr const char* settings_line = R"((?:\w'?[=:] ?[^ ,]+, '?\w*){5})";

// Every job prints these as it starts, or once another rank has died.
inline constexpr const char* bystander_line =
    R"(^Librccl path|^RCCL version|NCCL INFO|NCCL WARN (Missing "|NUMA)|is using nccl==)"
    R"(|\.py:\d+: (Deprecation|Future|Syntax|User)Warning: |[Cc]onnection (closed|reset) by)";
// Each launcher's name for a process, in a line's prefix.
inline constexpr std::array rank_labels{R"(\[[Rr]ank ?\d+\])", R"(\[default\d+\])",
                                        R"(Worker_TP\d+)", R"(^\d+: )"};

bool is_from_another_rank(std::string_view prefix, std::string_view own_prefix);

struct Scene {
  std::string_view error;
  std::vector<std::string_view> before;  // The nearest first.
  std::vector<std::string_view> after;
  std::vector<std::string_view> prefixes;  // A server puts its name before each line.
};

class Blame {
 public:
  explicit Blame(std::vector<Suspect> suspects);
  Blame(const Blame&) = delete;
  Blame& operator=(const Blame&) = delete;
  ~Blame();

  // An answer for each suspect of the circle that is at the scene, the innermost first.
  std::vector<size_t> leads(const Scene& scene, Circle circle);

 private:
  struct Patterns;
  std::vector<Suspect> suspects_;
  std::unique_ptr<Patterns> patterns_;
};

}  // namespace hipguide
