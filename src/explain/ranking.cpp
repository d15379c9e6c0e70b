#include "explain/ranking.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace hipguide {

std::vector<Explanation> rank_matches(const Rules& rules, const std::vector<Sighting>& sightings,
                                      bool assume_rocm) {
  const auto seen = [&](size_t probe) { return sightings[probe].count > 0; };
  if (seen(rules.nvidia) && !seen(rules.rocm)) return {};

  const bool on_rocm = assume_rocm || seen(rules.rocm);
  std::vector<Explanation> found;
  for (const Rule& rule : rules.rules) {
    if (seen(rule.probe) && std::ranges::all_of(rule.with, seen) &&
        std::ranges::none_of(rule.unless, seen) && (!rule.needs_rocm || on_rocm)) {
      found.push_back({&rule, &sightings[rule.probe]});
    }
  }
  std::ranges::stable_sort(found, {}, [](const Explanation& match) {
    return std::tuple(match.rule->rank, -std::ssize(match.rule->with), match.sighting->position,
                      match.rule->order);
  });
  // A warning did not end a job that has an ordinary bug, and a timeout only followed it.
  if (!found.empty() && found[0].rule->rank >= Rank::warning && seen(rules.ordinary_bug)) return {};

  std::vector<Explanation> matches;
  std::set<std::string> listed;
  std::set<uint64_t> settled_lines;
  for (const Explanation& match : found) {
    if (match.rule->rank == Rank::cause) {
      settled_lines.insert(match.sighting->position);
    } else if (settled_lines.contains(match.sighting->position)) {
      continue;
    }
    if (listed.insert(rules.answers[match.rule->answer].id).second) matches.push_back(match);
  }
  return matches;
}

}  // namespace hipguide
