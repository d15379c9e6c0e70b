#include "explain/ranking.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

#include "explain/signs.hpp"

namespace hipguide {
namespace {

// A job that went on working after a warning, a vague error or one that it only logged was healthy,
// and one that went on from a warning to an ordinary bug died of that. A timeout only follows such
// a bug, unless the work went on. Nobody is to blame for a known warning that calls itself an
// error.
bool is_beside_the_point(const Rules& rules, const Sightings& sightings, const Rule& rule) {
  const auto follows = [&](size_t probe) { return is_later(sightings, probe, rule.probe); };
  static const RE2 logged(sign::logged_error, RE2::Latin1);
  if (follows(rules.progress) && RE2::PartialMatch(sightings.at(rule.probe).line, logged))
    return true;
  const auto warns_there = [&](const Rule& other) {
    return other.tier == Tier::warning && sightings.contains(other.probe) &&
           sightings.at(other.probe).position == sightings.at(rule.probe).position;
  };
  const bool is_vague = rule.tier >= Tier::error_lead && rule.tier < Tier::warning;
  if (is_vague || !sightings.at(rule.probe).leads.empty()) {
    return (is_vague && follows(rules.progress)) || std::ranges::any_of(rules.rules, warns_there);
  }
  if (rule.tier == Tier::aftermath) {
    return sightings.contains(rules.ordinary_bug) &&
           !is_later(sightings, rules.progress, rules.ordinary_bug);
  }
  return rule.tier == Tier::warning &&
         (follows(rules.ordinary_bug) ||
          (rule.with.empty() && (follows(rules.progress) || follows(rules.plain_error))));
}

std::vector<const Rule*> rules_met(const Rules& rules, const Sightings& sightings) {
  const auto seen = [&](size_t probe) { return sightings.contains(probe); };
  std::vector<const Rule*> met;
  for (const Rule& rule : rules.rules) {
    if (seen(rule.probe) && std::ranges::all_of(rule.with, seen) &&
        std::ranges::none_of(rule.unless, seen) && !is_beside_the_point(rules, sightings, rule)) {
      met.push_back(&rule);
    }
  }
  std::ranges::stable_sort(met, {}, [&](const Rule* rule) {
    return std::tuple(rule->tier, -std::ssize(rule->with), sightings.at(rule->probe).position,
                      rule->order);
  });
  return met;
}

bool is_compiler_error(const std::string& line) {
  return line.find(": error: ") != std::string::npos ||
         line.find(": fatal error: ") != std::string::npos;
}

// A compiler's later errors may only follow from its first, however well they are known.
void order_compiler_errors(std::vector<Explanation>& matches) {
  auto errors = matches | std::views::filter([](const Explanation& match) {
                  return match.tier <= Tier::likely && is_compiler_error(match.sighting->line);
                });
  std::vector<Explanation> in_order(errors.begin(), errors.end());
  std::ranges::stable_sort(in_order, {},
                           [](const Explanation& match) { return match.sighting->position; });
  std::ranges::copy(in_order, errors.begin());
}

}  // namespace

bool is_from_nvidia(const Rules& rules, const Sightings& sightings) {
  const auto seen = [&](size_t probe) { return sightings.contains(probe); };
  return !seen(rules.rocm) &&
         (seen(rules.nvidia) || (seen(rules.cuda_build) && !seen(rules.missing_nvidia)));
}

std::vector<Explanation> rank_matches(const Rules& rules, const Sightings& sightings) {
  const bool names_rocm = sightings.contains(rules.rocm);
  if (is_from_nvidia(rules, sightings)) return {};

  std::vector<Explanation> matches;
  std::set<std::string> listed;  // Ids, and fixes.
  std::set<uint64_t> settled_lines;
  std::set<uint64_t> contested_lines;  // A component has another cause for them.
  for (const Rule* rule : rules_met(rules, sightings)) {
    const Sighting& sighting = sightings.at(rule->probe);
    if (rule->rank == "cause") {
      settled_lines.insert(sighting.position);
    } else if (settled_lines.contains(sighting.position)) {
      continue;
    }
    const bool is_unsure = rule->rank == "cause" && ((rule->needs_rocm && !names_rocm) ||
                                                     contested_lines.contains(sighting.position));
    if (rule->rank == "lead") contested_lines.insert(sighting.position);
    // A component may know several causes, each with its own fix.
    const bool is_known_message = rule->rank == "lead" && sighting.leads.empty();
    for (const size_t index : sighting.leads.empty() ? std::vector{rule->answer} : sighting.leads) {
      const Answer& answer = rules.answers[index];
      const bool is_new_id = listed.insert(answer.id).second;
      const bool is_new_fix = listed.insert(answer.fix).second;
      if (is_known_message ? is_new_fix : is_new_id) {
        matches.push_back(
            {&answer, rule->tier, is_unsure ? "likely" : rule->rank, rule->probe, &sighting});
      }
    }
  }
  order_compiler_errors(matches);
  return matches;
}

}  // namespace hipguide
