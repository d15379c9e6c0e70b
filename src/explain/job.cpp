#include "explain/job.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "explain/ranking.hpp"
#include "explain/ranks.hpp"

namespace hipguide {
namespace {

using Basis = FirstFailure::Basis;
using Time = std::array<std::string, 3>;  // The year, the month and day, and the time of day.

struct Ending {
  const Log* log;
  const Sighting* error;  // Its first of its own, if any.
  Time time;
};

const Sighting* own_error(const Rules& rules, const Sightings& sightings) {
  const auto found = sightings.find(rules.own_failure);
  const bool was_outlived = is_later(sightings, rules.progress, rules.own_failure);
  const Sighting* first = found == sightings.end() || was_outlived ? nullptr : &found->second;
  for (const Explanation& match : rank_matches(rules, sightings)) {
    if (match.tier > Tier::likely) break;
    if (first == nullptr || match.sighting->position < first->position) first = match.sighting;
  }
  return first;
}

// ISO dates, vLLM's 03-02, and glog's E0302, which PyTorch writes as E302.
Time time_in(const std::string& stamp) {
  static const RE2 pattern(
      R"((?:(?:(\d{4})-|\b[IWEF]?)(\d\d?)-?(\d\d)[T ])?(\d\d:\d\d:\d\d)(?:[.,](\d+))?)",
      RE2::Latin1);
  std::string year;
  std::string month;
  std::string day;
  std::string clock;
  std::string fraction;
  RE2::PartialMatch(stamp, pattern, &year, &month, &day, &clock, &fraction);
  return {year, (month.size() == 1 ? "0" : "") + month + day, clock + fraction};
}

// Logs are compared only by the parts of a time that all of them give.
void keep_common_time(std::vector<Ending>& endings) {
  for (size_t part = 0; part < Time().size(); ++part) {
    const auto lacks = [&](const Ending& end) { return end.error && end.time.at(part).empty(); };
    if (std::ranges::none_of(endings, lacks)) continue;
    for (Ending& ending : endings) ending.time.at(part).clear();
  }
}

// The only process that did not give up on a peer.
std::optional<FirstFailure> silent_one(const Rules& rules, const std::vector<Ending>& endings,
                                       const Strings& files) {
  std::set<std::string> waiting;
  std::set<std::string> shapes;
  for (const Ending& ending : endings) {
    if (!ending.log->sightings.contains(rules.peer_failure)) continue;
    waiting.insert(process_of(ending.log->file));
    shapes.insert(shape_of(ending.log->file));
  }
  const bool names_are_alike = shapes.size() < waiting.size();
  Strings silent;
  for (const std::string& file : files) {
    if (waiting.insert(process_of(file)).second) silent.push_back(file);
  }
  // A file that is named unlike the ranks' logs, such as a recipe, is no rank's.
  if (names_are_alike || silent.size() > 1) {
    std::erase_if(silent,
                  [&](const std::string& file) { return !shapes.contains(shape_of(file)); });
  }
  if (shapes.empty() || silent.size() != 1) return std::nullopt;
  return FirstFailure{Basis::silent, silent[0], rank_in_name(silent[0], files)};
}

std::optional<FirstFailure> first_of(const Rules& rules, const std::vector<Ending>& endings) {
  Strings files;
  for (const Ending& ending : endings) files.push_back(ending.log->file);
  const auto& [log, error, time] = endings[0];
  if (error == nullptr) return silent_one(rules, endings, files);
  FirstFailure first{Basis::order, log->file, rank_in(error->prefix + error->line), error->line,
                     error->line_number};
  if (endings.size() == 1) return first.rank ? std::optional(first) : std::nullopt;
  if (!first.rank) first.rank = rank_in_name(log->file, files);
  const auto next = std::ranges::find_if(endings, [&](const Ending& other) {
    return other.error != nullptr && process_of(other.log->file) != process_of(first.file);
  });
  first.basis = Basis::only;
  if (next != endings.end()) first.basis = time < next->time ? Basis::clock : Basis::unsure;
  return first;
}

}  // namespace

Job join_logs(const Rules& rules, const std::vector<Log>& logs) {
  std::vector<Ending> endings;
  for (const Log& log : logs) {
    const Sighting* error = own_error(rules, log.sightings);
    endings.push_back({&log, error, error == nullptr ? Time{} : time_in(error->stamp)});
  }
  keep_common_time(endings);
  std::ranges::stable_sort(endings, {}, [](const Ending& ending) {
    return std::tuple(ending.error == nullptr, ending.time);
  });

  Job job{.first_failure = first_of(rules, endings)};
  constexpr uint64_t lines_in_a_log = uint64_t{1} << 44;
  for (uint64_t start = 0; const Ending& ending : endings) {
    for (const auto& [probe, sighting] : ending.log->sightings) {
      const auto [place, is_first] = job.sightings.emplace(probe, sighting);
      Sighting& joined = place->second;
      if (is_first) {
        joined.position += start;
        joined.last_position += start;
        job.files[probe] = ending.log->file;
      } else {
        joined.count = std::min(joined.count + sighting.count, highest_count);
      }
    }
    start += lines_in_a_log;
  }
  return job;
}

}  // namespace hipguide
