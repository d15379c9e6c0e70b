// Whether a Triton matrix product's pipeline fits in gfx942's shared memory.
#include <re2/re2.h>

#include <array>
#include <charconv>
#include <map>
#include <utility>

#include "scan/python_clues.hpp"

namespace hipguide {
namespace {

constexpr int64_t shared_memory = 65536;

class Tiles {
 public:
  explicit Tiles(const PythonFile& file) : file_(file), source_(file.source) {}

  void read(Span statement, Clues& clues) {
    if (source_.text(statement.begin) == "def") sides_ = {};
    too_large_.clear();
    one_fits_ = false;
    read_loops(statement);
    read_tuple(statement);
    for (uint32_t at = statement.begin; at < statement.end; ++at) {
      if (source_.is(at + 1, '=') || source_.is(at + 1, ':')) {
        if (at != tuple_end_) assign(at, at + 2);
      }
      if (source_.is(at, ')')) weigh();
    }
    weigh();
    // The autotuner passes over a configuration that does not fit, if another does.
    if (!one_fits_) clues.places.insert(clues.places.end(), too_large_.begin(), too_large_.end());
  }

 private:
  uint16_t number_at(uint32_t at) const {
    const std::string_view digits = source_.text(at);
    uint16_t number = 0;
    std::from_chars(digits.begin(), digits.end(), number);
    return number;
  }

  // `for size in [64, 128]`. The configuration with the least of each fits if any does.
  void read_loops(Span statement) {
    least_.clear();
    for (uint32_t at = statement.begin; at < statement.end; ++at) {
      if (source_.text(at) != "for" || source_.text(at + 2) != "in") continue;
      if (!source_.is(at + 3, '[') && !source_.is(at + 3, '(')) continue;
      uint16_t least = number_at(at + 4);
      for (uint32_t next = at + 5; source_.is(next, ','); next += 2) {
        if (source_.kind(next + 1) != TokenKind::mark) least = std::min(least, number_at(next + 1));
      }
      least_[source_.text(at + 1)] = least;
    }
  }

  // `m, n, k = 128, 128, 64`
  void read_tuple(Span statement) {
    uint32_t last = statement.begin;
    while (last < statement.end && source_.is(last + 1, ',')) last += 2;
    if (last == statement.begin || !source_.is(last + 1, '=')) return;
    tuple_end_ = last;
    for (uint32_t at = statement.begin; at <= last; at += 2) {
      assign(at, at + last + 2 - statement.begin);
    }
  }

  void assign(uint32_t name, uint32_t value) {
    const auto loop = least_.find(source_.text(value));
    if (source_.kind(value) != TokenKind::number && loop == least_.end()) return;
    const uint16_t number = loop == least_.end() ? number_at(value) : loop->second;
    static const RE2 side("(?i)(?:b|(?:block|blk|tile)_?(?:size_)?)([mnk])");
    const std::string word(source_.text(name));
    if (std::string letter; RE2::FullMatch(word, side, &letter)) {
      sides_.at(std::string_view("mnk").find(static_cast<char>(letter[0] | ' '))) = number;
    } else if (word == "num_stages" || word == "NUM_STAGES") {
      if (source_.text(value + 1) == "if") return;  // Which tiles it goes with is unknown.
      stages_ = number;
      stages_at_ = name;
    }
  }

  int64_t element_bytes(uint32_t at) const {
    const Span function = source_.function_at(at);
    for (uint32_t word = function.begin; word < function.end; ++word) {
      if (contains(source_.text(word), "fp8") || contains(source_.text(word), "float8")) return 1;
    }
    return 2;
  }

  // Triton keeps a tile of each operand for every stage but one.
  void weigh() {
    const auto [m, n, k] = sides_;
    const uint32_t at = std::exchange(stages_at_, 0);
    if (at == 0 || m * n * k == 0) return;
    const int64_t bytes = (stages_ - 1) * (m + n) * k * element_bytes(at);
    one_fits_ |= bytes <= shared_memory;
    if (bytes <= shared_memory || file_.is_ported(at)) return;
    too_large_.push_back({.offset = source_.tokens[at].offset,
                          .id = "dependencies/triton-hopper-config",
                          .message = std::to_string(stages_) +
                                     " stages of these tiles need about " + std::to_string(bytes) +
                                     " bytes of shared memory, and gfx942 has 65536"});
  }

  const PythonFile& file_;
  const Source& source_;
  std::array<int64_t, 3> sides_{};
  std::map<std::string_view, uint16_t> least_;
  int64_t stages_ = 0;
  uint32_t stages_at_ = 0;
  uint32_t tuple_end_ = 0;
  std::vector<Clue> too_large_;
  bool one_fits_ = false;
};

}  // namespace

void add_triton_clues(const PythonFile& file, Clues& clues) {
  const Source& source = file.source;
  uint32_t at = 2;
  while (at < source.size() && (source.text(at) != "dot" || source.text(at - 2) != "tl")) ++at;
  if (at >= source.size()) return;
  Tiles tiles(file);
  for (const Span statement : file.blocks.statements()) tiles.read(statement, clues);
}

}  // namespace hipguide
