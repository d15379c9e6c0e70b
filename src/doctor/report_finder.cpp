#include "doctor/report_finder.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <string_view>

#include "support/json.hpp"

namespace hipguide::doctor {
namespace {

constexpr size_t deepest_nesting = 1000;

// The lines that have one prefix, without it.
struct Stream {
  bool is_prose = false;  // Its prefix is more than a launcher's label.
  std::string text;
  std::map<size_t, size_t> lines;  // From an offset in the text to the number of its line.
};

std::string without_times(std::string text) {
  static const RE2 time(
      R"(\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?|\[ *\d+\.\d+\])",
      RE2::Latin1);
  RE2::GlobalReplace(&text, time, "");
  return trim(text);
}

// All before the JSON. A line without any is all prefix, so noise joins no report's stream.
size_t prefix_length(const std::string& line) {
  static const RE2 prefix(R"((?:[^"{}\[\],]|\[ *\w[^"{}\]]*\]|\b,\b|, [A-Za-z])*)", RE2::Latin1);
  re2::StringPiece rest(line);
  RE2::Consume(&rest, prefix);
  const size_t length = line.size() - rest.size();
  const bool is_null = std::string_view(line).substr(0, length).ends_with("  null");
  return is_null ? length - 4 : length;
}

// Sorts lines by their prefix, since nodes that print at once are interleaved.
std::map<std::string, Stream> streams_of(const Strings& lines) {
  static const RE2 opens(R"([\[{ ]+)");
  static const RE2 starts_report(R"re(^[\[ ]*\{ *(?:$|"(?:checks|format|node)"))re", RE2::Latin1);
  std::map<std::string, Stream> streams;
  std::map<std::string, Stream*> unfinished;  // By the exact prefix.
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string& line = lines[index];
    std::string prefix = line.substr(0, prefix_length(line));
    std::string body = line.substr(prefix.size());
    // `srun --label` cuts a long line anywhere, and labels each piece.
    const size_t colon = prefix.find(": ");
    auto cut = unfinished.find(colon == std::string::npos ? "" : prefix.substr(0, colon + 2));
    if (cut == unfinished.end() && label_of(line).empty()) cut = unfinished.find("");
    Stream* stream = nullptr;
    if (cut != unfinished.end()) {
      if (!RE2::PartialMatch(body, starts_report)) {
        stream = cut->second;
        prefix = cut->first;
        body = line.substr(prefix.size());
        stream->text.pop_back();
      }
      unfinished.erase(cut);
    }
    const bool is_piece = stream != nullptr || contains(body, "{\"");
    if (stream == nullptr) {
      if (body.empty()) continue;
      // A logger's words stand before the first line of its message only.
      const bool is_lead_in = RE2::FullMatch(body, opens) && index + 1 < lines.size() &&
                              lines[index + 1].starts_with(' ') &&
                              trim(lines[index + 1]).find_first_of("\"{") == 0;
      const std::string key = is_lead_in ? "" : without_times(prefix);
      stream = &streams[key];
      stream->is_prose = key != label_of(key);
    }
    stream->lines[stream->text.size()] = index + 1;
    stream->text += body + "\n";
    if (is_piece && !body.ends_with('}')) unfinished[prefix] = stream;
  }
  return streams;
}

// Follows brackets and strings, and recovers wherever a report stops short and the next begins.
class Scanner {
 public:
  Scanner(const Stream& stream, std::vector<FoundReport>& found, bool opens_strings)
      : stream_(stream), text_(stream.text), found_(found), opens_strings_(opens_strings) {}

  void run() {
    for (size_t at = 0; at < text_.size(); ++at) {
      const char letter = text_[at];
      if (letter == '"') at = pass_string(at);
      if (letter == '{' || letter == '[') open(at);
      if (letter == '}') close_object(at);
      if (letter == ']' && is_in('[')) close_array();
      if (letter == ',' && is_in('[') && text_[skip_blanks(at + 1)] != ']') ++open_.back().entries;
    }
    // What is inside a report that was cut is no further loss.
    bool is_inside_loss = false;
    for (const Bracket& bracket : open_) {
      const bool is_array = text_[bracket.start] == '[';
      if (bracket.has_checks || is_start_of_report(bracket.start)) {
        lose(bracket.start, "is cut short");
      } else if (is_array && bracket.reports > 0 && !is_inside_loss && &bracket == &open_.back()) {
        lose(bracket.start, "starts an array that is cut short");
      } else {
        continue;
      }
      is_inside_loss = true;
    }
  }

 private:
  struct Bracket {
    size_t start = 0;
    bool has_checks = false;
    size_t entries = 1;
    size_t reports = 0;
  };

  bool is_in(char kind) const { return !open_.empty() && text_[open_.back().start] == kind; }
  size_t line_at(size_t at) const { return std::prev(stream_.lines.upper_bound(at))->second; }
  size_t skip_blanks(size_t at) const {
    return std::min(text_.find_first_not_of(" \t\n", at), text_.size());
  }

  void lose(size_t at, const std::string& damage) {
    found_.push_back({.line = line_at(at), .damage = damage});
  }

  void open(size_t at) {
    if (open_.size() == deepest_nesting && !open_.back().has_checks) open_.pop_back();
    open_.push_back({.start = at});
  }

  // Cut before its first key was whole.
  bool is_start_of_report(size_t at) const {
    if (text_[at] != '{') return false;
    const size_t first = skip_blanks(at + 1);
    const size_t end = std::min(text_.find_first_of("{\n", first), text_.size());
    const std::string_view start = std::string_view(text_).substr(first, end - first);
    return std::string_view("\"checks\"").starts_with(start) &&
           !(start.empty() && stream_.is_prose);
  }

  // Returns the offset of the last byte that belongs to it.
  size_t pass_string(size_t start) {
    size_t end = start + 1;
    while (text_[end] != '"' && text_[end] != '\n') {
      end += text_[end] == '\\' && text_[end + 1] != '\n' ? 2 : 1;
    }
    // No letter follows a closing quote, so this string was cut and another has begun.
    if (text_[end] == '\n' || std::isalpha(text_[end + 1] & 0xFF) != 0) {
      const size_t last = text_.find_last_not_of(' ', end - 1);
      return text_[last] == '{' ? last - 1 : end - 1;
    }
    const std::string_view content = std::string_view(text_).substr(start + 1, end - start - 1);
    if (text_[skip_blanks(end + 1)] == ':') {
      note_key(content, start);
    } else if (opens_strings_ && contains(content, R"(\"checks\")")) {
      read_quoted(start, end);
    }
    return end;
  }

  void note_key(std::string_view key, size_t at) {
    if (key == "checks" && is_in('{')) {
      open_.back().has_checks = true;
    } else if ((key == "checks" || key == "verdict") &&
               std::ranges::none_of(
                   open_, [&](const Bracket& bracket) { return text_[bracket.start] == '{'; })) {
      lose(at, "ends a report whose start is missing");
    }
  }

  // As in Docker's own log files.
  void read_quoted(size_t start, size_t end) {
    const Json quoted = Json::parse(text_.substr(start, end + 1 - start), nullptr, false);
    if (!quoted.is_string()) return lose(start, "is not valid JSON");
    const Stream inner{.text = quoted.get<std::string>() + "\n", .lines = {{0, line_at(start)}}};
    Scanner(inner, found_, false).run();
  }

  void close_object(size_t at) {
    while (is_in('[')) open_.pop_back();
    if (open_.empty()) return;
    const Bracket object = open_.back();
    open_.pop_back();
    if (!object.has_checks) return;
    if (is_in('[')) ++open_.back().reports;
    if (object.start < last_report_end_) return lose(object.start, "is cut short");
    last_report_end_ = at;
    found_.push_back(
        {.line = line_at(object.start), .json = text_.substr(object.start, at + 1 - object.start)});
  }

  void close_array() {
    const Bracket array = open_.back();
    open_.pop_back();
    if (array.reports > 0 && array.entries > array.reports) {
      lose(array.start, "starts an array with an entry that is no report");
    }
  }

  const Stream& stream_;
  const std::string& text_;  // It ends with a line end.
  std::vector<FoundReport>& found_;
  bool opens_strings_;
  std::vector<Bracket> open_;
  size_t last_report_end_ = 0;
};

}  // namespace

std::string label_of(const std::string& line) {
  static const RE2 label(R"(^([\w.-]+:|\[[^\s\]"{]+\](?:<stdout>)?:?)(?: |$|\{))", RE2::Latin1);
  std::string word;
  RE2::PartialMatch(without_times(line.substr(0, 200)), label, &word);
  return word;
}

std::vector<FoundReport> find_reports(const Strings& lines) {
  std::vector<FoundReport> found;
  for (const auto& [prefix, stream] : streams_of(lines)) Scanner(stream, found, true).run();
  for (FoundReport& report : found) report.label = label_of(lines[report.line - 1]);
  std::ranges::stable_sort(found, {}, &FoundReport::line);
  return found;
}

}  // namespace hipguide::doctor
