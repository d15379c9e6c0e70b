#include "scan/cuda_text.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <string>

#include "scan/piece.hpp"
#include "support/text.hpp"

namespace hipguide {
namespace {

size_t search(std::string_view text, const RE2& pattern) {
  re2::StringPiece found;
  if (!pattern.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, &found, 1)) {
    return std::string_view::npos;
  }
  return found.data() - text.data();
}

constexpr std::string_view gpu_include =
    R"(#[ \t]*include[ \t]*[<"](?:cuda|hip|mma\.h|cub/|cublas|cutlass/|cute/|cooperative_groups)"
    R"(|nccl\.h|nvToolsExt|nvtx3/|device_launch))";

// Outside comments, quotes and directives, C++ never has three words in a row that are not its own.
bool has_sentence(std::string_view text) {
  static const RE2 not_code(R"((?m)//.*|/\*(?s:.*?)(?:\*/|\z)|"(?:\\.|[^"\\\n])*"|^[ \t]*#.*)",
                            RE2::Latin1);
  static const RE2 keyword(
      R"(\b(?:auto|bool|case|char|class|const|constexpr|do|double|else|enum|extern|float|half)"
      R"(|inline|int|long|namespace|new|return|short|signed|static|struct|template|typedef)"
      R"(|typename|unsigned|using|void|volatile)\b)",
      RE2::Latin1);
  static const RE2 sentence(R"(\b[A-Za-z][a-z]* [a-z]+ [a-z]+\b|```|`\w)", RE2::Latin1);
  std::string code(text);
  RE2::GlobalReplace(&code, not_code, ";");
  RE2::GlobalReplace(&code, keyword, ";");
  return has(code, sentence);
}

}  // namespace

bool mentions_cuda(std::string_view text) {
  if (std::ranges::none_of(
          std::array{"__", "Idx", "Dim", "warpSize", "asm", "<<<", "#", "cuda", "wmma"},
          [&](std::string_view part) { return contains(text, part); })) {
    return false;
  }
  static const RE2 word(
      R"(\b__(?:global|device|shared|constant|launch_bounds|CUDA_ARCH)__\b|\b__nv_\w|\bwmma::)"
      R"(|\b(?:threadIdx|blockIdx|blockDim|gridDim)\.[xyz]\b|\bwarpSize\b|>>>\s*\()"
      R"(|\b__[a-z][a-z0-9_]*[a-z0-9]\s*\(|\bcuda[A-Z]\w+\s*\(|\basm\s*(?:volatile\s*)?\()"
      R"(|#[ \t]*define[ \t]+\w*(?:WARP|MASK)|)" +
          std::string(gpu_include),
      RE2::Latin1);
  return has(text, word);
}

size_t find_gpu_function(std::string_view text) {
  if (!contains(text, "__global__") && !contains(text, "__device__")) return std::string_view::npos;
  static const RE2 head(R"(\b__(?:global|device)__\s[^;.`]*?\)\s*(?:const\s*)?\{)", RE2::Latin1);
  return search(text, head);
}

bool is_cuda_source(std::string_view text) {
  static const RE2 include("(?m)^[ \t]*" + std::string(gpu_include), RE2::Latin1);
  const size_t first = std::min(find_gpu_function(text), search(text, include));
  if (first == std::string_view::npos) return false;
  return !has_sentence(text.substr(0, text.find('\n', first)));
}

bool is_cuda_fragment(std::string_view text) {
  static const RE2 statement(
      R"((?m)[;{][ \t}\\]*(?://.*|/\*.*)?$|^[ \t]*#[ \t]*(?:if|ifdef|elif|define)\b)", RE2::Latin1);
  return mentions_cuda(text) && has(text, statement) && !has_sentence(text);
}

}  // namespace hipguide
