#include "explain/json.hpp"

#include "explain/blame.hpp"
#include "explain/signs.hpp"
#include "support/json.hpp"

namespace hipguide {

void to_json(nlohmann::json& json, const Probe& probe) {
  json = {{"pattern", probe.pattern}, {"wrapped", probe.wrapped()}, {"except", probe.except},
          {"counted", probe.counted}, {"suspects", probe.suspects}, {"reach", probe.reach}};
}

NLOHMANN_JSON_SERIALIZE_ENUM(FirstFailure::Basis, {{FirstFailure::Basis::only, "only"},
                                                   {FirstFailure::Basis::order, "order"},
                                                   {FirstFailure::Basis::clock, "clock"},
                                                   {FirstFailure::Basis::silent, "silent"},
                                                   {FirstFailure::Basis::unsure, "unsure"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Suspect::Remedy, when, answer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Suspect, circle, trace, remedies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Rule, answer, probe, tier, rank, with, unless,
                                                  needs_rocm, order)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Answer, id, title, cause, fix, url, tell_apart)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Rules, probes, rules, answers, suspects, rocm,
                                                  nvidia, cuda_build, missing_nvidia, progress,
                                                  ordinary_bug, plain_error)

namespace {

Json matches_json(const Job& job, const std::vector<Explanation>& matches) {
  Json list = Json::array();
  for (const Explanation& match : matches) {
    list.push_back(*match.answer);
    list.back().update({{"rank", match.rank},
                        {"file", job.files.at(match.probe)},
                        {"line", match.sighting->line},
                        {"line_number", match.sighting->line_number},
                        {"count", match.sighting->count}});
  }
  return list;
}

Json failure_json(const std::optional<FirstFailure>& first) {
  if (!first) return nullptr;
  return {{"basis", first->basis},
          {"file", first->file},
          {"rank", first->rank ? Json(*first->rank) : Json()},
          {"line", first->line},
          {"line_number", first->line_number}};
}

}  // namespace

std::string as_json(const Rules& rules) {
  Json json = rules;
  json.update({{"tiers",
                {{"likely", Tier::likely},
                 {"warning", Tier::warning},
                 {"aftermath", Tier::aftermath},
                 {"error_lead", Tier::error_lead}}},
               {"circles", {{"nobody", Circle::nobody}, {"components", Circle::components}}},
               {"kernel_line", kernel_line},
               {"settings_line", settings_line},
               {"bystander_line", bystander_line},
               {"rank_labels", rank_labels},
               {"logged_error", sign::logged_error},
               {"traceback_start", traceback_start},
               {"lines_after", lines_after},
               {"most_leads", most_leads},
               {"most_unblamed", most_unblamed},
               {"html_entities", html_entities},
               {"line_prefix", line_prefix_pattern()},
               {"longest_piece", longest_piece},
               {"narrowest_wrap", narrowest_wrap},
               {"longest_wrap", longest_wrap},
               {"highest_count", highest_count},
               {"longest_excerpt", longest_excerpt}});
  return dump(json);
}

std::string as_json(const Job& job, const std::vector<Explanation>& matches) {
  return dump({{"matches", matches_json(job, matches)},
               {"first_failure", failure_json(job.first_failure)},
               {"if_rocm", Json::array()}});
}

}  // namespace hipguide
