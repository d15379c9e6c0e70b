#include "scaffold/error_line.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <utility>

#include "explain/log_reader.hpp"
#include "support/error.hpp"
#include "support/redact.hpp"

namespace hipguide {
namespace {

constexpr size_t longest_title = 120;
constexpr size_t longest_quote = 300;

enum class Strength : uint8_t { none, aftermath, complaint, error };

Strength strength_of(std::string_view line) {
  static const RE2 context(R"(^(?:\d* ?\||File "|raise |except |\$ |\S+@\S+[$#] )|\bnote:)");
  static const RE2 aftermath(
      R"((?i)errors? generated|^(?:g?make|ninja|FAILED:|failed to execute|##\[)|warning:|Watchdog)"
      "|ChildFailedError|CalledProcessError|exited.with|exit ?(?:code|status)|compiling objects"
      "|core dumped|^CMake Error at|ld returned|linker command failed");
  static const RE2 error(R"((?i:\berror): \S|\w(?:Error|Exception): \S|Memory access fault)"
                         R"(|hardware exception|_STATUS_ERROR|hipError[A-Z]|undefined reference)");
  static const RE2 complaint(
      R"((?i)\b(?:errors?|fatal|failed|unable to|cannot|could not|not found|denied|fault|abort\w*)"
      R"(|unsupported|not supported|invalid|illegal|undefined|hang|no such|can not|missing|refused)"
      R"(|exceeds|larger than|too (?:many|large)|out of|timed out|mismatch)\b)");
  const re2::StringPiece text(line.data(), line.size());
  if (RE2::PartialMatch(text, context)) return Strength::none;
  if (RE2::PartialMatch(text, aftermath)) return Strength::aftermath;
  if (RE2::PartialMatch(text, error)) return Strength::error;
  return RE2::PartialMatch(text, complaint) ? Strength::complaint : Strength::none;
}

// Without the place in a source file, and without bytes that TOML refuses.
std::string quotable(std::string line) {
  static const RE2 invalid(
      R"((?:\xE0[\x80-\x9F]|\xED[\xA0-\xBF]|\xF0[\x80-\x8F].|\xF4[\x90-\xBF].).)", RE2::Latin1);
  static const RE2 place(R"(^\S+:\d+(?::\d+)?: )");
  RE2::GlobalReplace(&line, invalid, "...");
  RE2::Replace(&line, place, "");
  return line;
}

// Cuts between words, or else between characters.
std::string shortened(const std::string& text, size_t longest) {
  if (text.size() <= longest) return text;
  size_t end = text.rfind(' ', longest);
  if (end == std::string::npos || end < longest / 2) end = longest;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return text.substr(0, end);
}

// The first sentence. Its label goes where enough is left, since releases rename their exceptions.
std::string message_of(std::string quote) {
  static const RE2 label(R"(^(?:[\w.+-]+: )?(?:(?:fatal )?error|[\w.]*Error|ERROR): (.{20}))");
  static const RE2 later_sentences(R"(^(.{20,}?[^.])\. [A-Z].*)");
  RE2::Replace(&quote, label, "\\1");
  RE2::Replace(&quote, later_sentences, "\\1");
  return shortened(quote, longest_title);
}

// A stretch of the message that holds no stand-in.
std::string pattern_of(const std::string& message) {
  static const std::array<std::pair<RE2, const char*>, 6> varying{
      {std::pair{R"(/[\w.-]+/[^\s'"():,;]*)", ".*"}, std::pair{R"(0x[[:xdigit:]]+\b)", R"(0x\w+)"},
       std::pair{R"(gfx\d\w*)", R"(gfx\w+)"}, std::pair{R"(_Z\w+)", R"(\w+)"},
       std::pair{R"(\d+(?:\.\d+)+)", R"([\d.]+)"}, std::pair{R"(\d+\b)", R"(\d+)"}}};
  static const RE2 word(R"((\w+|.))");
  static const RE2 special(R"([\\^$.|?*+()\[\]{}])");
  std::string pattern;
  re2::StringPiece rest(message);
  while (!rest.empty()) {
    const auto* const found = std::ranges::find_if(
        varying, [&](const auto& part) { return RE2::Consume(&rest, part.first); });
    if (std::string literal; found != varying.end()) {
      pattern += found->second;
    } else if (RE2::Consume(&rest, word, &literal)) {
      RE2::GlobalReplace(&literal, special, R"(\\\0)");
      pattern += literal;
    } else {
      break;
    }
  }
  return pattern;
}

std::string generalised(std::string message) {
  static const RE2 stand_in(
      join({R"(\.\.\./[^\s'"`():,;\]]*|(?:(?:)", Redactor::stand_ins, R"()[@/?]?)+)"}, ""));
  RE2::GlobalReplace(&message, stand_in, "\n");
  Strings parts = split_lines(message);
  for (std::string& part : parts) part = pattern_of(part);
  std::string pattern = join(parts, ".*");
  static const RE2 loose_ends(R"(^(?:\.\*[: ]*)+|(?:[: ]*\.\*)+$)");
  RE2::GlobalReplace(&pattern, loose_ends, "");
  return pattern;
}

}  // namespace

ErrorLine find_error_line(const std::string& log) {
  std::string line;
  Strength best = Strength::none;
  size_t lines = 0;
  Redactor redact;
  const std::string warning = read_log(log, [&](const LogLine& next) {
    redact.learn(next.text);
    if (++lines == 1) line = next.text;  // A log of one line needs no choosing.
    if (best == Strength::error) return;
    if (const Strength strength = strength_of(next.text); strength > best) {
      best = strength;
      line = next.text;
    }
  });
  if (lines > 1 && best == Strength::none) line.clear();
  const std::string quote = shortened(redact(quotable(line)), longest_quote);
  const std::string message = message_of(quote);
  std::string signature = generalised(message);
  // A cut may have gone through a stand-in, or through a number.
  for (std::string start = message; !RE2::PartialMatch(line, signature);) {
    start = shortened(start, start.size() - 1);
    signature = generalised(start);
  }
  if (!RE2::PartialMatch(signature, "[A-Za-z]{3}")) {
    throw InputError(plain_text(log) +
                     ": no line reads like an error. Give --from-log that line alone");
  }
  // In a title, backticks would mark code.
  return {.quote = quote,
          .title = replace_all(message, "`", "'"),
          .signature = signature,
          .warning = warning};
}

}  // namespace hipguide
