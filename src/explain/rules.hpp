// What `explain` looks for: the cases' signatures, as data that the site's script can use too.
#pragma once

#include <string>
#include <vector>

#include "catalog/case.hpp"

namespace hipguide {

// Stands between lines that may be one wrapped line.
inline constexpr char wrap_mark = '\x01';

// A pattern to look for. Each is searched once, however many cases use it.
struct Probe {
  std::string pattern;
  std::string except;    // A line that matches this does not count.
  bool counted = false;  // Otherwise one sighting is enough.

  // The pattern, with a wrap_mark allowed anywhere.
  std::string wrapped() const;
};

// A signature. Its numbers are those of probes.
struct Rule {
  size_t answer = 0;
  size_t probe = 0;
  Rank rank = Rank::cause;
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

struct Rules {
  std::vector<Probe> probes;
  std::vector<Rule> rules;
  std::vector<Answer> answers;
  size_t rocm = 0;          // A sign that the log is from ROCm,
  size_t nvidia = 0;        // that it is from an NVIDIA GPU,
  size_t ordinary_bug = 0;  // or that the job died of something else.
};

Rules rules_of(const std::vector<Case>& cases);

}  // namespace hipguide
