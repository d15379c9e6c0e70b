#include "explain/log_cleaner.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <utility>

#include "support/encoding.hpp"
#include "support/text.hpp"

namespace hipguide {
namespace {

constexpr auto plain_bytes = [] {
  std::array<bool, 256> plain{};
  for (size_t byte = ' '; byte <= '~'; ++byte) plain.at(byte) = byte != '\\' && byte != '"';
  plain.at('\'') = plain.at('>') = false;
  return plain;
}();

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

// Whether a quote that follows `before` opens a value of JSON, logfmt or Python's repr.
bool opens_value(std::string_view before) {
  if (before.ends_with('b')) before.remove_suffix(1);
  before = before.substr(0, before.find_last_not_of(' ') + 1);
  return before.empty() || contains(":=([,", before.substr(before.size() - 1));
}

// Whether `before` ends as C: does. A lone backslash after that shows that none is an escape.
bool ends_with_drive(std::string_view before) {
  const auto is_letter = [&](size_t back) {
    return before.size() >= back && std::isalpha(before[before.size() - back] & 0xFF) != 0;
  };
  return before.ends_with(':') && is_letter(2) && !is_letter(3);
}

void undo_html(std::string& line) {
  if (contains(line, "<")) {
    static const RE2 tag(R"(</?(?:pre|code|span|div|font|br)(?: [^<>]*|/)?>)", RE2::Latin1);
    RE2::GlobalReplace(&line, tag, "");
  }
  if (!contains(line, "&")) return;
  for (const auto& [entity, meaning] : html_entities) line = replace_all(line, entity, meaning);
}

void undo_csv(std::string& line) {
  static const RE2 doubled(R"re(""([^" ,}\]][^"]*)"")re", RE2::Latin1);
  if (contains(line, R"("")")) RE2::GlobalReplace(&line, doubled, R"("\1")");
}

// Pasting keeps a colour code's text, and spells out or loses its escape character.
void drop_pasted_colours(std::string& line) {
  for (size_t open = line.find('['); open != std::string::npos; open = line.find('[', open)) {
    size_t end = open + 1;
    while (is_digit(line[end]) || line[end] == ';') ++end;
    if (end == open + 1 || line[end] != 'm') {
      ++open;
      continue;
    }
    for (const std::string_view spelling : {"^[", "\\033", "\\x1b", "\\u001b", "\\e", "ESC"}) {
      if (!std::string_view(line).substr(0, open).ends_with(spelling)) continue;
      open -= spelling.size();
      break;
    }
    line.erase(open, end + 1 - open);
  }
}

// Most lines have none. With a fixed length and no early exit, the inner loop is vectorised.
size_t before_any_double_blank(std::string_view line) {
  constexpr size_t stride = 16;
  size_t start = 0;
  for (; start + stride < line.size(); start += stride) {
    uint8_t found = 0;
    const char* bytes = line.data() + start;
    for (size_t at = 0; at < stride; ++at) {
      found |= static_cast<uint8_t>(((bytes[at] ^ ' ') | (bytes[at + 1] ^ ' ')) == 0);
    }
    if (found != 0) break;
  }
  return start;
}

std::string_view squeeze_blanks(std::string& line) {
  const size_t sound = line.starts_with(' ') ? 0 : before_any_double_blank(line);
  char* kept = line.data() + sound;
  char before = sound == 0 ? ' ' : line[sound - 1];
  for (const char byte : std::string_view(line).substr(sound)) {
    *kept = byte;
    kept += static_cast<int>(byte != ' ') | static_cast<int>(before != ' ');
    before = byte;
  }
  std::string_view text(line.data(), kept);
  if (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::string_view without_prefix(std::string_view text) {
  static const RE2 prefix(line_prefix_pattern(), RE2::Latin1);
  re2::StringPiece found;
  const bool has_one =
      prefix.Match({text.data(), text.size()}, 0, text.size(), RE2::ANCHOR_START, &found, 1);
  return has_one ? text.substr(found.size()) : text;
}

}  // namespace

const std::string& line_prefix_pattern() {
  static const Strings prefixes{
      R"(\[[^\[\](]*\d[^\[\](]*\](?:<std(?:out|err)>)?:?)",         // torchrun, mpirun, dmesg
      R"(\([\w .:,=-]*(?:pid=\d|Worker|EngineCore)[\w .:,=-]*\))",  // Ray, vLLM
      R"((?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,-]\d+)?(?:Z|[+-]\d\d:?\d\d)?:?)",
      R"((?:\d{10,13}(?:\.\d+)?)?,"?)",                      // CSV, after a time
      R"([A-Z][a-z][a-z] \d\d? \d\d:\d\d:\d\d \S+ \S+:)",    // syslog
      R"(ERROR \d\d-\d\d \d\d:\d\d:\d\d \[?[\w./]+:\d+\])",  // vLLM
      R"(std(?:out|err) [FP] )",                             // Kubernetes
      R"(#\d+ \d+\.\d+(?: |$))",                             // docker build
      R"([A-Za-z][\w.-]* \|(?: |$))",                        // docker compose
      R"((?:\d+(?:\.\d+){3}|(?:node|worker|gpu|host|rank)[\w.-]*\d|\d+):(?: |$))",  // srun, pdsh
      R"re(\{(?:".*)?"(?:log|msg|message|MESSAGE|text|textPayload)": ?")re",  // A JSON record's
                                                                              // start
      R"("(?:, ?"\w+":.*)?\},?$)",                                            // and its end
      R"(E |>)",                                                              // pytest, a quotation
  };
  static const std::string pattern = "^(?:(?:" + join(prefixes, "|") + ") ?)+";
  return pattern;
}

void LogCleaner::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    if (line_.size() >= longest_piece) end_line(true);
    size_t run = 0;
    if (sequence_ == Sequence::none && escape_.empty()) {
      const size_t room = std::min(bytes.size(), longest_piece - line_.size());
      while (run < room && plain_bytes[static_cast<uint8_t>(bytes[run])]) ++run;
      line_.append(bytes, 0, run);
    }
    if (run == 0) unescape(bytes[run++]);
    bytes.remove_prefix(run);
  }
}

void LogCleaner::finish() { end_line(); }

void LogCleaner::unescape(char byte) {
  if (byte == '\n') {
    take(byte);
    escape_.clear();
    in_string_ = false;
    ++number_;
  } else if (!escape_.empty() || (in_string_ && byte == '\\')) {
    escape_ += byte;
    decode_escape();
  } else {
    in_string_ = in_string_ || ((byte == '"' || byte == '\'') && opens_value(line_));
    take(byte);
  }
}

void LogCleaner::decode_escape() {
  constexpr std::string_view letters = "nrt\"'/\\";
  constexpr std::string_view meanings = "\n\r\t\"'/\\";
  if (escape_.size() == 1) return;
  std::string decoded = escape_;
  if (escape_[1] != '\\' && ends_with_drive(line_)) {
    in_string_ = false;
  } else if (const size_t known = letters.find(escape_[1]); known != std::string_view::npos) {
    decoded = meanings[known];
  } else if ((escape_[1] == 'u' || escape_[1] == 'x') &&
             (escape_.size() == 2 || std::isxdigit(escape_.back() & 0xFF) != 0)) {
    const bool is_byte = escape_[1] == 'x';
    if (escape_.size() < (is_byte ? 4 : 6)) return;
    uint16_t code = 0;
    std::from_chars(escape_.data() + 2, escape_.data() + escape_.size(), code, 16);
    decoded =
        is_byte ? std::string(1, static_cast<char>(code)) : from_utf16(std::u16string(1, code));
  }
  escape_.clear();
  for (const char byte : decoded) take(byte);
}

void LogCleaner::take(char byte) {
  const auto value = static_cast<uint8_t>(byte);
  if (byte == '\n' || byte == '\r') {
    sequence_ = Sequence::none;
    end_line();
  } else if (take_in_sequence(byte)) {
    return;
  } else if (byte == '\033') {
    sequence_ = Sequence::escape;
  } else if (byte == '\t') {
    line_ += ' ';
  } else if (value >= ' ' && value <= '~') {
    line_ += byte;
    if (byte == '>' &&
        (line_.ends_with("<br>") || line_.ends_with("<br/>") || line_.ends_with("<br />"))) {
      end_line();
    }
  } else if (value >= 0xC2 && value <= 0xF4) {
    sequence_ = Sequence::utf8;
    character_ = byte;
  }
}

// False if the byte is no part of the terminal sequence or the character that was begun.
bool LogCleaner::take_in_sequence(char byte) {
  switch (std::exchange(sequence_, Sequence::none)) {
    case Sequence::none:
      return false;
    case Sequence::escape:
      if (byte == '[') sequence_ = Sequence::control;
      if (byte == ']') sequence_ = Sequence::title;
      if (byte == '(') sequence_ = Sequence::charset;
      return sequence_ != Sequence::none || byte == '\\';
    case Sequence::control:
      if (byte >= '0' && byte <= '?') sequence_ = Sequence::control;
      return byte >= '0' && byte <= '~';
    case Sequence::title:
      if (byte != '\a' && byte != '\033') sequence_ = Sequence::title;
      return byte != '\033';
    case Sequence::charset:
      return true;
    case Sequence::utf8:
      if ((byte & 0xC0) != 0x80) return false;
      character_ += byte;
      if (std::cmp_less(character_.size(), std::countl_one(static_cast<uint8_t>(character_[0])))) {
        sequence_ = Sequence::utf8;
      } else {
        take_character();
      }
      return true;
  }
  return false;
}

void LogCleaner::take_character() {
  // UTF-8 sorts as its code points do.
  const auto among = [&](std::string_view first, std::string_view last) {
    return character_ >= first && character_ <= last;
  };
  if (among("\u2500", "\u259F") || character_ == "\u00A0") {
    line_ += ' ';  // Frames and progress bars.
  } else if (among("\u2018", "\u2019")) {
    line_ += '\'';
  } else if (among("\u201C", "\u201D")) {
    line_ += '"';
  } else if (!among("\u200B", "\u200F") && !among("\uFEFF", "\uFFFF") && character_ != "\u241B" &&
             !among("\u0080", "\u009F")) {
    line_ += character_;
  }
}

void LogCleaner::end_line(bool cut) {
  drop_pasted_colours(line_);
  undo_html(line_);
  undo_csv(line_);
  const size_t width = line_.size();
  const std::string_view whole = squeeze_blanks(line_);
  LogLine line{.text = was_cut_ || whole.empty() ? whole : without_prefix(whole),
               .number = number_};
  line.prefix = whole.substr(0, whole.size() - line.text.size());
  if (!line.text.empty()) {
    // Whatever wraps a line leaves a word on it if the word fits.
    const size_t first_word = std::min(line.text.find(' '), line.text.size());
    line.may_continue =
        was_cut_ || last_width_ + 1 + first_word > std::max(line.text.size(), narrowest_wrap);
    handler_(line);
    last_width_ = width;
  }
  was_cut_ = cut;
  line_.clear();
}

}  // namespace hipguide
