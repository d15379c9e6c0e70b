#include <re2/re2.h>

#include "scan/cuda_text.hpp"
#include "scan/embedded.hpp"
#include "scan/language.hpp"
#include "scan/placeholders.hpp"

namespace hipguide {
namespace {

size_t line_end(std::string_view text, size_t at) {
  return std::min(text.find('\n', at), text.size());
}

// From the file that the command writes, or the program that reads it.
std::optional<Language> language_of_here_document(const std::string& command,
                                                  std::string_view body) {
  static const RE2 written(R"((?:>|\btee\s+(?:-a\s)?|\bCOPY\s+<<\S+\s)\s*["']?([^\s"'<>|;&]+))",
                           RE2::Latin1);
  static const RE2 python(R"((?i)\bpython[0-9.]*\b[^|;&]*<<)", RE2::Latin1);
  std::string file;
  if (RE2::PartialMatch(command, written, &file)) {
    const std::optional<Language> language = language_of_name(file);
    if (language == Language::cpp || language == Language::python) return language;
  }
  if (RE2::PartialMatch(command, python)) return Language::python;
  if (is_cuda_source(body)) return Language::cpp;
  return std::nullopt;
}

void add(std::string_view text, size_t begin, size_t end, Language language,
         std::vector<Embedded>& found) {
  MappedText code;
  code.copy(text.substr(begin, end - begin), begin);
  fill_placeholders(code.text, language);
  found.push_back({std::move(code), language});
}

// These two are given the line at `at`, and return where what they took ends.
size_t take_here_document(std::string_view text, size_t at, const std::string& line,
                          std::vector<Embedded>& found) {
  static const RE2 opening(R"((?:^|[^<])<<-?\s*['"\\]?([A-Za-z_]\w*)(?:['"\s]|$))", RE2::Latin1);
  std::string delimiter;
  const size_t begin = at + line.size();
  if (contains(line, "((") || !RE2::PartialMatch(line, opening, &delimiter)) return begin;
  size_t end = begin;
  while (end < text.size()) {
    const size_t next = line_end(text, end + 1);
    if (trim(text.substr(end, next - end)) == delimiter) break;
    end = next;
  }
  const auto language = language_of_here_document(line, text.substr(begin, end - begin));
  if (language) add(text, begin, end, *language, found);
  return end;
}

// As in CMake's file(WRITE), or in a block of YAML.
size_t take_gpu_function(std::string_view text, size_t at, const std::string& line,
                         std::vector<Embedded>& found) {
  constexpr size_t longest_head = 1024;
  const size_t begin = at + std::min(line.find("__global__"), line.find("__device__"));
  if (find_gpu_function(text.substr(begin, longest_head)) != 0) return at + line.size();
  size_t end = text.find('{', begin) + 1;
  for (int depth = 1; depth > 0 && end < text.size(); ++end) {
    depth += int{text[end] == '{'} - int{text[end] == '}'};
  }
  add(text, begin, end, Language::cpp, found);
  return line_end(text, end);
}

}  // namespace

void add_code_in_script(std::string_view text, Language language, std::vector<Embedded>& found) {
  if (language == Language::cpp || language == Language::python) return;
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = line_end(text, at);
    const std::string_view line = text.substr(at, end - at);
    const bool has_function = contains(line, "__global__") || contains(line, "__device__");
    if ((!has_function && !contains(line, "<<")) || trim(line).starts_with('#')) continue;
    end =
        (has_function ? take_gpu_function : take_here_document)(text, at, std::string(line), found);
  }
}

}  // namespace hipguide
