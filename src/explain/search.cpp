#include "explain/search.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <utility>

#include "explain/blame.hpp"
#include "explain/screen.hpp"
#include "support/text.hpp"

namespace hipguide {
namespace {

constexpr size_t block_bytes = 16 << 10;
constexpr size_t blocks_in_a_batch = 64;
constexpr size_t batches_at_once = 3;
constexpr size_t shared_lines = std::max(longest_wrap - 1, lines_after);
constexpr size_t longest_stamp = 160;

// Compiled when first needed: a log meets few probes.
struct Compiled {
  explicit Compiled(const Probe& probe)
      : wrapped(probe.wrapped(), byte_options()), except(probe.except, byte_options()) {}

  RE2 wrapped;
  RE2 except;
};

bool matches(const RE2& pattern, std::string_view text) {
  return RE2::PartialMatch({text.data(), text.size()}, pattern);
}

// The line unwrapped, and no more of a long one than the match needs.
std::string excerpt(const RE2& pattern, std::string_view lines) {
  std::string line(lines);
  std::erase(line, wrap_mark);
  if (!matches(pattern, line)) line = replace_all(std::string(lines), {&wrap_mark, 1}, " ");
  if (line.size() <= longest_excerpt) return line;
  re2::StringPiece found = line;
  pattern.Match(line, 0, line.size(), RE2::UNANCHORED, &found, 1);
  const size_t start = found.data() - line.data();
  return trim(line.substr(start - std::min(start, longest_excerpt / 4), longest_excerpt));
}

struct Block {
  struct Line {
    size_t start;
    size_t size;
    uint64_t number;
    bool may_continue;
    size_t prefix_start;
    size_t prefix_size;
  };

  std::string text;  // Each line is followed by a wrap_mark.
  std::string prefixes;
  std::vector<Line> lines;
  uint64_t lines_before = 0;
  size_t own_lines = 0;  // The rest also open the next block, and are searched from there.
  std::vector<int> candidates;

  void add(const LogLine& line) {
    lines.push_back({text.size(), line.text.size(), line.number, line.may_continue, prefixes.size(),
                     line.prefix.size()});
    text.append(line.text).push_back(wrap_mark);
    prefixes.append(line.prefix);
  }

  LogLine operator[](size_t index) const {
    const Line& line = lines[index];
    return {span(index, index), line.number, line.may_continue,
            std::string_view(prefixes).substr(line.prefix_start, line.prefix_size)};
  }

  std::string_view span(size_t first, size_t last) const {
    const size_t start = lines[first].start;
    return std::string_view(text).substr(start, lines[last].start + lines[last].size - start);
  }

  // The fewest lines that match and need line `first` to do so, or nothing.
  std::string_view match_from(const RE2& pattern, size_t first) const {
    size_t end = first + 1;
    while (end < std::min(first + longest_wrap, lines.size()) && lines[end].may_continue) ++end;
    if (!matches(pattern, span(first, end - 1))) return {};
    size_t last = first;
    while (!matches(pattern, span(first, last))) ++last;
    return last > first && matches(pattern, span(first + 1, last)) ? "" : span(first, last);
  }
};

using Batch = std::vector<Block>;

std::string stamp_of(const std::vector<LogLine>& nearest_first) {
  static const RE2 clock(R"(\d\d:\d\d:\d\d)", RE2::Latin1);
  for (const LogLine& line : nearest_first) {
    std::string start = std::string(line.prefix).append(line.text.substr(0, longest_stamp));
    if (matches(clock, start)) return start;
  }
  return "";
}

}  // namespace

// Other threads screen batches of blocks, and this one then searches them in order.
class Search::Engine {
 public:
  explicit Engine(const Rules& rules)
      : probes_(rules.probes),
        progress_(rules.progress),
        own_failure_(rules.own_failure),
        screen_(probes_),
        blame_(rules.suspects),
        compiled_(probes_.size()) {}

  void add(const LogLine& line) {
    block_.add(line);
    if (block_.text.size() < block_bytes || block_.lines.size() < 3 * shared_lines) return;
    // The last lines may be the start of a wrapped one, or an error whose kernel is named next.
    end_block(block_.lines.size() - shared_lines);
    if (batch_.size() < blocks_in_a_batch) return;
    start_batch(std::launch::async | std::launch::deferred);
    search_batches(batches_at_once);
  }

  Sightings finish() {
    end_block(block_.lines.size());
    start_batch(std::launch::deferred);
    search_batches(0);
    earlier_.clear();
    unblamed_.clear();
    return std::exchange(sightings_, {});
  }

 private:
  void end_block(size_t own_lines) {
    Block next{.lines_before = block_.lines_before + own_lines};
    next.text.reserve(block_bytes + longest_piece);
    for (size_t index = own_lines; index < block_.lines.size(); ++index) next.add(block_[index]);
    block_.own_lines = own_lines;
    batch_.push_back(std::exchange(block_, std::move(next)));
  }

  void start_batch(std::launch policy) {
    screened_.push_back(std::async(policy, [this, batch = std::exchange(batch_, {})]() mutable {
      for (Block& block : batch) block.candidates = screen_.candidates(block.text);
      return std::move(batch);
    }));
  }

  void search_batches(size_t leave) {
    for (; screened_.size() > leave; screened_.pop_front()) {
      for (Block& block : screened_.front().get()) {
        // First, since it tells which errors were outlived.
        std::ranges::partition(block.candidates, [&](size_t id) { return id == progress_; });
        for (const int id : block.candidates) search(block, id);
        earlier_.push_front(std::move(block));
        if (earlier_.size() > (lines_before / shared_lines)) earlier_.pop_back();
      }
    }
  }

  bool has_enough(size_t id) {
    const auto found = sightings_.find(id);
    if (found == sightings_.end()) return unblamed_[id] == most_unblamed;
    return !probes_[id].counted || found->second.count == highest_count;
  }

  void search(const Block& block, size_t id) {
    if (has_enough(id)) return;
    const Probe& probe = probes_[id];
    if (!compiled_[id]) compiled_[id] = std::make_unique<Compiled>(probe);
    const auto& [pattern, except] = *compiled_[id];
    if (!matches(pattern, block.text)) return;
    for (size_t index = 0; index < block.own_lines; ++index) {
      const std::string_view found = block.match_from(pattern, index);
      if (found.empty() || (!probe.except.empty() && matches(except, found))) continue;
      // A process fails at its first error since it last worked.
      if (id == own_failure_ && is_later(sightings_, progress_, id)) sightings_.erase(id);
      if (sightings_.contains(id) || note_first(block, index, id, excerpt(pattern, found))) {
        ++sightings_[id].count;
        sightings_[id].last_position = block.lines_before + index;
      }
      if (has_enough(id)) return;
    }
  }

  // False if the probe has suspects, and none is near.
  bool note_first(const Block& block, size_t index, size_t id, const std::string& line) {
    const Probe& probe = probes_[id];
    const std::vector<LogLine> before = back_from(block, index);
    Sighting first{.position = block.lines_before + index,
                   .line_number = before[0].number,
                   .line = line,
                   .prefix = std::string(before[0].prefix),
                   .stamp = stamp_of(before)};
    if (probe.suspects != Circle::nobody) {
      Scene scene{.error = line, .prefixes = {before[0].prefix}};
      for (size_t back = 1; back < before.size() && back <= probe.reach; ++back) {
        if (is_from_another_rank(before[back].prefix, before[0].prefix)) continue;
        scene.before.push_back(before[back].text);
        if (!before[back].prefix.empty()) scene.prefixes.push_back(before[back].prefix);
      }
      const size_t end = std::min(block.lines.size(), index + 1 + lines_after);
      for (size_t next = index + 1; next < end && probe.suspects == Circle::components; ++next) {
        if (is_from_another_rank(block[next].prefix, before[0].prefix)) continue;
        scene.after.push_back(block[next].text);
      }
      first.leads = blame_.leads(scene, probe.suspects);
      if (first.leads.empty()) {
        ++unblamed_[id];
        return false;
      }
    }
    sightings_[id] = std::move(first);
    return true;
  }

  // The line and those before it, the nearest first.
  std::vector<LogLine> back_from(const Block& block, size_t index) const {
    std::vector<LogLine> lines;
    const auto take = [&](const Block& from, size_t end) {
      while (end > 0 && lines.size() <= lines_before) lines.push_back(from[--end]);
    };
    take(block, index + 1);
    for (const Block& other : earlier_) take(other, other.own_lines);
    return lines;
  }

  std::vector<Probe> probes_;
  size_t progress_;
  size_t own_failure_;
  Screen screen_;
  Blame blame_;
  std::vector<std::unique_ptr<Compiled>> compiled_;
  Sightings sightings_;
  std::map<size_t, size_t> unblamed_;
  std::deque<Block> earlier_;  // The latest first.
  Block block_;
  Batch batch_;
  std::deque<std::future<Batch>> screened_;  // Last, so that its threads end before the screen.
};

Search::Search(const Rules& rules) : engine_(std::make_unique<Engine>(rules)) {}
Search::~Search() = default;
void Search::add(const LogLine& line) { engine_->add(line); }
Sightings Search::finish() { return engine_->finish(); }

}  // namespace hipguide
