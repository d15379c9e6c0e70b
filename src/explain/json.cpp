#include "explain/json.hpp"

#include "support/json.hpp"

namespace hipguide {

void to_json(nlohmann::json& json, const Probe& probe) {
  json = {{"pattern", probe.pattern},
          {"wrapped", probe.wrapped()},
          {"except", probe.except},
          {"counted", probe.counted}};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Rule, answer, probe, rank, with, unless,
                                                  needs_rocm, order)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Answer, id, title, cause, fix, url, tell_apart)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Rules, probes, rules, answers, rocm, nvidia,
                                                  ordinary_bug)

namespace {

Json matches_json(const Rules& rules, const std::vector<Explanation>& matches) {
  Json list = Json::array();
  for (const auto& [rule, sighting] : matches) {
    list.push_back(rules.answers[rule->answer]);
    list.back().update({{"rank", name_of(rule->rank)},
                        {"line", sighting->line},
                        {"line_number", sighting->line_number},
                        {"count", sighting->count}});
  }
  return list;
}

}  // namespace

std::string as_json(const Rules& rules) {
  Json json = rules;
  json.update({{"ranks", rank_names},
               {"line_prefix", line_prefix_pattern()},
               {"longest_piece", longest_piece},
               {"narrowest_wrap", narrowest_wrap},
               {"longest_wrap", longest_wrap},
               {"highest_count", highest_count},
               {"longest_excerpt", longest_excerpt}});
  return dump(json);
}

std::string as_json(const Rules& rules, const std::vector<Explanation>& matches,
                    const std::vector<Explanation>& if_rocm) {
  return dump(
      {{"matches", matches_json(rules, matches)}, {"if_rocm", matches_json(rules, if_rocm)}});
}

}  // namespace hipguide
