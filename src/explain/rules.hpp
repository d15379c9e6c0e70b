// What `explain` looks for: the cases' signatures and the components' traces and messages, as data
// that the site's script can use too.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hipguide {

struct Case;
struct Component;

// Stands between lines that may be one wrapped line.
inline constexpr char wrap_mark = '\x01';

// Whose code an error can be laid to.
enum class Circle : uint8_t {
  nobody,
  components,
  gpu_code,  // Libraries, tools and parts of frameworks, in which no error is an ordinary one.
  packages,  // That could not be imported or installed.
  versions,  // Packages that lack what their caller expects.
};

// A pattern to look for. Each is searched once, however many cases use it.
struct Probe {
  std::string pattern;
  std::string except;    // A line that matches this does not count.
  bool counted = false;  // Otherwise one sighting is enough.
  // If it names any, a line counts only where one of their traces is within `reach` lines.
  Circle suspects = Circle::nobody;
  size_t reach = 0;

  // The pattern, with a wrap_mark allowed anywhere.
  std::string wrapped() const;
};

// The order of answers. A lead that comes of a trace falls between the ranks of signatures.
enum class Tier : uint8_t {
  cause,
  fault_lead,
  likely,
  gpu_lead,
  possible,
  error_lead,
  catch_all,
  warning,
  aftermath,
};

// A signature. Its numbers are those of probes.
struct Rule {
  size_t answer = 0;  // Unless the probe has suspects, which give the answers.
  size_t probe = 0;
  Tier tier = Tier::cause;
  std::string rank;
  std::vector<size_t> with;
  std::vector<size_t> unless;
  bool needs_rocm = false;
  int64_t order = 0;
};

struct Answer {
  std::string id;
  std::string title;
  std::string cause;
  std::string fix;
  std::string url;
  std::string tell_apart;
};

// A component, as a log shows it.
struct Suspect {
  struct Remedy {
    std::string when;  // A pattern for some line near the error. Empty for any.
    size_t answer = 0;
  };

  Circle circle = Circle::nobody;
  std::string trace;
  std::vector<Remedy> remedies;
};

struct Rules {
  std::vector<Probe> probes;
  std::vector<Rule> rules;
  std::vector<Answer> answers;
  std::vector<Suspect> suspects;
  size_t rocm = 0;            // A sign that the log is from ROCm,
  size_t nvidia = 0;          // that it is from an NVIDIA GPU,
  size_t cuda_build = 0;      // or from a build for one
  size_t missing_nvidia = 0;  // that found none,
  size_t ordinary_bug = 0;    // that the job died of something else,
  size_t plain_error = 0;     // or of anything that does not speak of the GPU,
  size_t progress = 0;        // that it was working,
  size_t own_failure = 0;     // that a process failed by itself,
  size_t peer_failure = 0;    // or that it gave up on another.
};

Rules rules_of(const std::vector<Case>& cases, const std::vector<Component>& components);

}  // namespace hipguide
