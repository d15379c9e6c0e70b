#include "explain/rules.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace hipguide {
namespace {

constexpr const char* rocm_sign =
    R"(rocm|ROC[mMRk]|\bHIP(\b|_|BLAS|RTC|CC)|\bhip(cc|ify|rtc|blas|cub|fft|rand|sparse|solver))"
    R"(|\bhip[A-Z][a-zA-Z]|[./_]hip(\b|_)|\bhip[_/]|gfx(9|1[0-3])|amd(gpu|gcn|hip|smi|-smi|hsa))"
    R"(|AMDGPU|AMDGCN|AMD GPU|Radeon|Instinct|\bMI[123][0-9][0-9]|/dev/kfd|\bHSA_|RCCL|rccl)"
    R"(|\bHIP[a-z]|\bHip[A-Z]|3c103hip)"
    R"(|roc(BLAS|blas|PRIM|prim|Thrust|wmma|prof)|MIOpen|miopen|\baiter\b|GPU node-)";
// PyTorch's and vLLM's environment reports, and ollama's start, name ROCm on every machine.
constexpr const char* absent_rocm =
    R"((ROCM|HIP|MIOpen|ROCm).*: (N/A|None|Not Set|Disabled|Could not collect))"
    R"(|HIP_VISIBLE_DEVICES: HSA_OVERRIDE_GFX_VERSION: |Dynamic LLM libraries)";

constexpr const char* nvidia_sign =
    R"(GeForce|NVIDIA (RTX|Tesla|G?[ABHLT][0-9])|Tesla [KPTV][0-9]|NVIDIA-SMI [0-9]|nvcc fatal)"
    R"(|ptxas (error|fatal|info)|nvlink (error|fatal)|\.cuh?\([0-9]+\): error)"
    R"(|NCCL version \S+\+cuda|cudaDriverVersion|when compiling for sm_|TORCH_USE_CUDA_DSA)";

constexpr const char* ordinary_bug =
    R"(\b(Value|Key|Index|Type|Name|Attribute|Syntax|ZeroDivision|FileNotFound|Permission)Error: )"
    R"(|shapes cannot be multiplied|size mismatch for |must match the size of tensor)";

size_t add_probe(Rules& rules, const std::string& pattern) {
  const auto known = std::ranges::find(rules.probes, pattern, &Probe::pattern);
  if (known != rules.probes.end()) return known - rules.probes.begin();
  rules.probes.push_back({.pattern = pattern});
  return rules.probes.size() - 1;
}

// A case has one answer for each command that tells it from other causes.
size_t add_answer(Rules& rules, const Case& entry, const std::string& tell_apart) {
  if (rules.answers.empty() || rules.answers.back().id != entry.id ||
      rules.answers.back().tell_apart != tell_apart) {
    rules.answers.push_back(
        {entry.id, entry.title, entry.cause, entry.fix, entry.url(), tell_apart});
  }
  return rules.answers.size() - 1;
}

void add_rule(Rules& rules, const Case& entry, const Signature& signature) {
  Rule rule{.answer = add_answer(rules, entry, signature.tell_apart),
            .probe = add_probe(rules, signature.pattern),
            .rank = signature.rank,
            .needs_rocm = signature.needs_rocm,
            .order = signature.order};
  rules.probes[rule.probe].counted = true;
  for (const std::string& other : signature.with) rule.with.push_back(add_probe(rules, other));
  for (const std::string& other : signature.unless) rule.unless.push_back(add_probe(rules, other));
  rules.rules.push_back(std::move(rule));
}

}  // namespace

std::string Probe::wrapped() const {
  static const RE2 next_token(
      R"((\[\^?\]?(?:\\.|[^\]\\])*\]|\\x[0-9A-Fa-f]{2}|\\.|\(\?:|\{\d+(?:,\d*)?\}|.))");
  static const RE2 as_it_is(R"([()|*+?.]|\(\?:|\{\d.*|\\[bBSDW]|\[\^.*)");
  std::string result;
  re2::StringPiece rest(pattern);
  for (std::string token; RE2::Consume(&rest, next_token, &token);) {
    if (RE2::FullMatch(token, as_it_is)) {
      result += token;
    } else if (token == " " || token == "\\s" || token == "^" || token == "$") {
      result += "(?:" + token + "|\\x01)";
    } else {
      result += "(?:" + token + "\\x01?)";
    }
  }
  return result;
}

Rules rules_of(const std::vector<Case>& cases) {
  Rules rules;
  rules.rocm = add_probe(rules, rocm_sign);
  rules.probes[rules.rocm].except = absent_rocm;
  rules.nvidia = add_probe(rules, nvidia_sign);
  rules.ordinary_bug = add_probe(rules, ordinary_bug);
  for (const Case& entry : cases) {
    for (const Signature& signature : entry.signatures) add_rule(rules, entry, signature);
  }
  return rules;
}

}  // namespace hipguide
