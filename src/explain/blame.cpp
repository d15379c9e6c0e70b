#include "explain/blame.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <utility>

#include "explain/screen.hpp"
#include "explain/signs.hpp"

namespace hipguide {

bool is_from_another_rank(std::string_view prefix, std::string_view own_prefix) {
  static const std::deque<RE2> labels(rank_labels.begin(), rank_labels.end());
  return prefix != own_prefix && std::ranges::any_of(labels, [&](const RE2& label) {
           const auto find = [&](std::string_view text, re2::StringPiece& found) {
             return label.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, &found,
                                1);
           };
           re2::StringPiece theirs, ours;
           return find(prefix, theirs) && find(own_prefix, ours) && theirs != ours;
         });
}

// Compiled when first needed.
struct Blame::Patterns {
  std::map<std::string, RE2> compiled;

  std::optional<size_t> find(const std::string& pattern, std::string_view line) {
    const RE2& regex = compiled.try_emplace(pattern, pattern, byte_options()).first->second;
    const re2::StringPiece text(line.data(), line.size());
    re2::StringPiece found;
    if (!regex.Match(text, 0, text.size(), RE2::UNANCHORED, &found, 1)) return std::nullopt;
    return found.data() - text.data();
  }

  // The lines of the scene in the order in which they tell whose code it is.
  std::vector<std::string_view> witnesses(const Scene& scene) {
    std::vector<std::string_view> lines{scene.error};
    for (const std::string_view line : scene.after) {
      if (find(kernel_line, line)) lines.push_back(line);
    }
    const auto nearest = [&](const char* pattern) {
      return std::ranges::find_if(
          scene.before, [&](std::string_view line) { return find(pattern, line).has_value(); });
    };
    if (const auto start = nearest(traceback_start); start != scene.before.end()) {
      lines.insert(lines.end(), scene.before.begin(), start);
    } else {
      // What a job printed before its last good step is not about the error.
      lines.insert(lines.end(), scene.before.begin(), nearest(sign::progress));
      // A crash prints its frames afterwards, the innermost first.
      lines.insert(lines.end(), scene.after.begin(), scene.after.end());
    }
    const auto tells_nothing = [&](std::string_view line) {
      return find(settings_line, line) || find(bystander_line, line);
    };
    lines.erase(std::remove_if(lines.begin() + 1, lines.end(), tells_nothing), lines.end());
    lines.insert(lines.end(), scene.prefixes.begin(), scene.prefixes.end());
    return lines;
  }

  // The remedy for the nearest line that has one, or else the first that is for any.
  std::optional<size_t> remedy(const Suspect& suspect, const std::vector<std::string_view>& lines) {
    for (const std::string_view line : lines) {
      for (const auto& [when, answer] : suspect.remedies) {
        if (!when.empty() && find(when, line)) return answer;
      }
    }
    const auto general = std::ranges::find(suspect.remedies, "", &Suspect::Remedy::when);
    return general == suspect.remedies.end() ? std::nullopt : std::optional(general->answer);
  }
};

Blame::Blame(std::vector<Suspect> suspects)
    : suspects_(std::move(suspects)), patterns_(std::make_unique<Patterns>()) {}
Blame::~Blame() = default;

std::vector<size_t> Blame::leads(const Scene& scene, Circle circle) {
  const std::vector<std::string_view> lines = patterns_->witnesses(scene);
  // By line, and on one line from the right: a path ends in the innermost project.
  std::multimap<std::pair<size_t, ptrdiff_t>, size_t> found;
  for (const Suspect& suspect : suspects_) {
    if (suspect.circle != circle) continue;
    for (size_t index = 0; index < lines.size(); ++index) {
      const std::optional<size_t> column = patterns_->find(suspect.trace, lines[index]);
      if (!column) continue;
      if (const std::optional<size_t> answer = patterns_->remedy(suspect, lines)) {
        found.emplace(std::pair(index, -static_cast<ptrdiff_t>(*column)), *answer);
      }
      break;
    }
  }
  std::vector<size_t> answers;
  for (const auto& [place, answer] : found) {
    if (answers.size() < most_leads) answers.push_back(answer);
  }
  return answers;
}

}  // namespace hipguide
