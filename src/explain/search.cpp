#include "explain/search.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <utility>

#include "explain/screen.hpp"

namespace hipguide {
namespace {

constexpr size_t block_bytes = 16 << 10;
constexpr size_t blocks_in_a_batch = 64;
constexpr size_t batches_at_once = 3;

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
  };

  std::string text;  // Each line is followed by a wrap_mark.
  std::vector<Line> lines;
  uint64_t lines_before = 0;
  size_t own_lines = 0;  // The rest also open the next block, and are searched from there.
  std::vector<int> candidates;

  void add(const LogLine& line) {
    lines.push_back({text.size(), line.text.size(), line.number, line.may_continue});
    text.append(line.text).push_back(wrap_mark);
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

}  // namespace

// Other threads screen batches of blocks, and this one then searches them in order.
class Search::Engine {
 public:
  explicit Engine(const std::vector<Probe>& probes)
      : probes_(probes), screen_(probes), compiled_(probes.size()), sightings_(probes.size()) {}

  void add(const LogLine& line) {
    block_.add(line);
    if (block_.text.size() < block_bytes || block_.lines.size() < 2 * longest_wrap) return;
    // The last lines may be the start of a wrapped one.
    end_block(block_.lines.size() - (longest_wrap - 1));
    if (batch_.size() < blocks_in_a_batch) return;
    start_batch(std::launch::async | std::launch::deferred);
    search_batches(batches_at_once);
  }

  std::vector<Sighting> finish() {
    end_block(block_.lines.size());
    start_batch(std::launch::deferred);
    search_batches(0);
    return std::move(sightings_);
  }

 private:
  void end_block(size_t own_lines) {
    Block next{.lines_before = block_.lines_before + own_lines};
    next.text.reserve(block_bytes + longest_piece);
    for (size_t index = own_lines; index < block_.lines.size(); ++index) {
      const Block::Line& line = block_.lines[index];
      next.add({block_.span(index, index), line.number, line.may_continue});
    }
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
      for (const Block& block : screened_.front().get()) search(block);
    }
  }

  void search(const Block& block) {
    for (const int id : block.candidates) {
      const Probe& probe = probes_[id];
      Sighting& sighting = sightings_[id];
      const uint64_t enough = probe.counted ? highest_count : 1;
      if (sighting.count == enough) continue;
      if (!compiled_[id]) compiled_[id] = std::make_unique<Compiled>(probe);
      const auto& [pattern, except] = *compiled_[id];
      if (!matches(pattern, block.text)) continue;
      for (size_t index = 0; index < block.own_lines && sighting.count < enough; ++index) {
        const std::string_view found = block.match_from(pattern, index);
        if (found.empty() || (!probe.except.empty() && matches(except, found))) continue;
        if (sighting.count++ > 0) continue;
        sighting = {1, block.lines_before + index, block.lines[index].number,
                    excerpt(pattern, found)};
      }
    }
  }

  std::vector<Probe> probes_;
  Screen screen_;
  std::vector<std::unique_ptr<Compiled>> compiled_;
  std::vector<Sighting> sightings_;
  Block block_;
  Batch batch_;
  std::deque<std::future<Batch>> screened_;  // Last, so that its threads end before the screen.
};

Search::Search(const std::vector<Probe>& probes) : engine_(std::make_unique<Engine>(probes)) {}
Search::~Search() = default;
void Search::add(const LogLine& line) { engine_->add(line); }
std::vector<Sighting> Search::finish() { return engine_->finish(); }

}  // namespace hipguide
