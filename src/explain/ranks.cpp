#include "explain/ranks.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace hipguide {
namespace {

// As in rank3.log, 3.err, and torchrun's attempt_0/3/stderr.log.
std::optional<uint64_t> number_in(const std::string& file) {
  static const RE2 named(R"(.*(?:[Rr]ank[-_.]?|attempt_\d+/)(\d+))", RE2::Latin1);
  static const RE2 numbered(R"((?:^|/)(\d{1,4})\.\w+$)", RE2::Latin1);
  uint64_t rank = 0;
  if (RE2::PartialMatch(file, named, &rank) || RE2::PartialMatch(file, numbered, &rank))
    return rank;
  return std::nullopt;
}

}  // namespace

std::optional<uint64_t> rank_in(const std::string& line) {
  static const std::array<RE2, 4> labels{
      RE2(R"(\[[Rr]ank ?(\d+)\])", RE2::Latin1),
      RE2(R"((?:\[default|\(Worker_TP|\(VllmWorker rank=| TP)(\d+)[\]_ )])", RE2::Latin1),
      RE2(R"(^\[\d+,(\d+)\]<std)", RE2::Latin1), RE2(R"(^(\d{1,5}): )", RE2::Latin1)};
  for (const RE2& label : labels) {
    if (uint64_t rank = 0; RE2::PartialMatch(line, label, &rank)) return rank;
  }
  return std::nullopt;
}

std::string process_of(const std::string& file) {
  static const RE2 stream(
      R"((?:[/._-](?:std)?(?:out|err)(?:\.log|\.txt)?|/error\.json)(?:\.(?:gz|xz|zst|bz2))?$)",
      RE2::Latin1);
  static const RE2 attempt(R"(attempt_\d+/)");
  std::string process = file;
  RE2::Replace(&process, stream, "");
  RE2::Replace(&process, attempt, "");
  return process;
}

std::string shape_of(const std::string& file) {
  static const RE2 number(R"(\d+)");
  std::string shape = process_of(file);
  RE2::GlobalReplace(&shape, number, "0");
  return shape;
}

std::optional<uint64_t> rank_in_name(const std::string& file, const Strings& files) {
  const std::optional<uint64_t> number = number_in(file);
  const std::string process = process_of(file);
  const std::string shape = shape_of(file);
  const bool is_named = contains(process, "rank") || contains(process, "Rank");
  const bool is_shared = std::ranges::any_of(files, [&](const std::string& other) {
    return number_in(other) == number && process_of(other) != process &&
           (!is_named || shape_of(other) == shape);
  });
  return is_shared ? std::nullopt : number;
}

}  // namespace hipguide
