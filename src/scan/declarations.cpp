#include "scan/declarations.hpp"

#include <algorithm>

#include "scan/install_commands.hpp"
#include "scan/requirement_lists.hpp"

namespace hipguide {
namespace {

// A list that has ROCm's index, or a workflow that names no GPU.
bool needs_no_cuda(std::string_view text, Language language) {
  static const RE2 rocm_index(R"((?m)^\s*(?:-i|--index-url)[ =]\S*rocm)");
  static const RE2 gpu(R"((?i)gpu|cuda|cu1\d\d|nvidia|self-hosted|\b(?:[ahv]100|a10g?|t4|l4)\b)",
                       RE2::Latin1);
  const Piece whole(text.data(), text.size());
  return (language == Language::requirements && has(whole, rocm_index)) ||
         (language == Language::yaml && contains(text, "runs-on:") && !has(whole, gpu));
}

bool is_hosted_workflow(Piece text) {
  static const RE2 runner(R"(\bruns-on:(.*))", RE2::Latin1);
  static const RE2 hosted(R"(\s*["']?(?:ubuntu|windows|macos)-(?:latest|[\d.]+)["']?\s*(?:#.*)?)",
                          RE2::Latin1);
  bool any = false;
  for (Piece name; RE2::FindAndConsume(&text, runner, &name); any = true) {
    if (!RE2::FullMatch(name, hosted)) return false;
  }
  return any;
}

void read_images(Piece line, bool names_rocm_image, Declared& declared) {
  static const RE2 image(
      R"((?:^|[\s="']|:-)((?:docker://)?(?:nvcr\.io[/#][\w./-]+|[\w.-]+(?:/[\w.-]+)+:[\w$])))"
      R"(|^FROM\s+([\w./-]+)\s*$)",
      RE2::Latin1);
  Piece rest = line;
  for (Piece tagged, bare; RE2::FindAndConsume(&rest, image, &tagged, &bare);) {
    const Piece place = tagged.empty() ? bare : tagged;
    const std::string name = replace_all({place.data(), place.size()}, "docker://", "");
    declared.add(Mention::Kind::image, place, replace_all(name.substr(0, name.find(':')), "#", "/"),
                 names_rocm_image ? "rocm" : "");
  }
}

// Transformers imports it on a recipe's behalf.
void read_attention(Piece line, Declared& declared) {
  static const RE2 option(R"(attn[_-]impl\w*["']?[=: ]+["']?(flash_attention_2)\b)", RE2::Latin1);
  if (Piece name; RE2::PartialMatch(line, option, &name)) {
    declared.add(Mention::Kind::module, name, "flash_attn", line);
  }
}

}  // namespace

void add_declarations(std::string_view text, Language language, Clues& clues) {
  static const RE2 setup(R"(\bsetup\s*\()");
  static const RE2 comment(R"((?:^|\s)(#(?:$|[^S]|S[^B]).*))", RE2::Latin1);
  if (language == Language::cpp || language == Language::cmake) return;
  Declared declared(text, needs_no_cuda(text, language), clues);
  if (language == Language::yaml && is_hosted_workflow({text.data(), text.size()})) {
    clues.facts.push_back(hosted_fact);
  }
  const bool python = language == Language::python;
  const bool is_setup =
      python && contains(text, "setuptools") && has({text.data(), text.size()}, setup);
  if (python) read_python_installs(text, declared);
  if (python && !is_setup && !contains(text, "nvcr.io") && !contains(text, "nvidia/cuda:")) return;

  const bool names_rocm_image = contains(text, "=rocm/") || contains(text, " rocm/");
  PipList pip_list(declared, python);
  YamlList yaml_list(declared);
  ShellInstalls installs(text, language == Language::docker, declared);
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    Piece line(text.data() + at, end - at);
    if (Piece rest; RE2::PartialMatch(line, comment, &rest)) line.remove_suffix(rest.size());
    if (line.empty()) continue;
    if (language == Language::requirements || is_setup) {
      pip_list.read(line);
      continue;
    }
    read_images(line, names_rocm_image, declared);
    if (!python) {
      installs.read(line);
      read_attention(line, declared);
    }
    if (language == Language::yaml) yaml_list.read(line);
  }
  installs.finish();
}

}  // namespace hipguide
