#include "scan/python_clues.hpp"

#include <re2/re2.h>

#include <set>

#include "scan/piece.hpp"

namespace hipguide {
namespace {

template <typename Test>
bool any_token(Span span, const Test& test) {
  for (uint32_t at = span.begin; at < span.end; ++at) {
    if (test(at)) return true;
  }
  return false;
}

std::string dotted_name(const Source& source, uint32_t& at) {
  if (source.kind(at) != TokenKind::word) return "";
  std::string name(source.text(at++));
  for (; source.is(at, '.'); at += 2) name += "." + std::string(source.text(at + 1));
  return name;
}

// The name in `name = ...`, `name: type = ...` or `self.name = ...`, or 0.
uint32_t assigned_name(const Source& source, Span statement) {
  const uint32_t name = statement.begin + (source.text(statement.begin) == "self" ? 2 : 0);
  const bool assigns = source.is(name + 1, '=') || source.is(name + 1, ',') ||
                       (source.is(name + 1, ':') && name + 2 < statement.end);
  return assigns && source.kind(name) == TokenKind::word ? name : 0;
}

bool reads_capability(const Source& source, uint32_t at) {
  const std::string_view word = source.text(at);
  return (word == "get_device_capability" && source.is(at + 1, '(')) ||
         (word == "get_device_properties" && source.is(at + 1, '(') &&
          source.text(source.after(at + 1) + 1) == "major");
}

// A capability, starting at this token, that sets Hopper or Ada apart from older GPUs.
bool is_hopper(const Source& source, uint32_t at) {
  if (source.is(at, '(') || source.is(at, '[')) ++at;
  return is_one_of(source.text(at), {"9", "89", "90", "8.9", "9.0"}) ||
         (source.text(at) == "8" && source.is(at + 1, ',') && source.text(at + 2) == "9");
}

// Whether the comparison here takes 9.4 for Hopper. An exact test does so only of the major.
bool mistakes_gfx942(const Source& source, uint32_t at) {
  const std::string_view test = source.text(at);
  if (is_one_of(test, {">=", ">", "<", "<="})) return is_hopper(source, at + 1);
  if (test == "in") return is_hopper(source, at + 1) && source.text(at + 2) == "9";
  return is_one_of(test, {"==", "!="}) && source.text(at + 1) == "9";
}

// As in `(9, 0) <= name`.
bool follows_hopper(const Source& source, uint32_t name) {
  if (name < 2 || !is_one_of(source.text(name - 1), {"<=", ">"})) return false;
  const bool is_pair = name > 6 && source.is(name - 2, ')');
  return is_hopper(source, name - (is_pair ? 6 : 2));
}

// Where each `try` begins whose first handler raises.
std::set<uint32_t> tries_that_insist(const PythonFile& file) {
  const Source& source = file.source;
  std::set<uint32_t> tries;
  for (const Span statement : file.blocks.statements()) {
    if (source.text(statement.begin) != "raise") continue;
    const std::vector<Span> heads = file.blocks.heads_over(statement.begin);
    const auto word = [&](Span head) { return source.text(head.begin); };
    if (heads.size() < 3 || word(heads[1]) != "except") continue;
    if (word(heads[2]) == "try") tries.insert(heads[2].begin);
  }
  return tries;
}

}  // namespace

void add_imports(const PythonFile& file, Clues& clues) {
  const Source& source = file.source;
  const std::set<uint32_t> insisting = tries_that_insist(file);
  for (const Span statement : file.blocks.statements()) {
    const std::string_view verb = source.text(statement.begin);
    if (verb != "import" && verb != "from") continue;
    uint32_t at = statement.begin + 1;
    std::string package;
    if (verb == "from") {
      package = dotted_name(source, at) + ".";
      if (package == "." || source.text(at++) != "import") continue;
      if (source.is(at, '(')) ++at;
    }
    static const RE2 guard("^(try|TYPE_CHECKING)$|(?i)^_?(have|has)_|available");
    const bool handled =
        file.is_ported(statement.begin) ||
        std::ranges::any_of(file.blocks.heads_over(statement.begin), [&](Span head) {
          return is_one_of(source.text(head.begin), {"try", "if"}) &&
                 !insisting.contains(head.begin) &&
                 any_token(head, [&](uint32_t word) { return has(source.text(word), guard); });
        });
    for (; at < statement.end; ++at) {
      const uint32_t first = verb == "from" ? statement.begin + 1 : at;
      const std::string name = package + dotted_name(source, at);
      if (name.starts_with("torch.utils.cpp_extension")) clues.facts.push_back(extension_fact);
      clues.places.push_back(
          {source.tokens[first].offset, Mention{Mention::Kind::module, name, handled}});
      while (at < statement.end && !source.is(at, ',')) ++at;
    }
  }
  for (uint32_t at = 2; at < source.size(); ++at) {
    if (source.text(at) == "CUDAExtension" && source.is(at + 1, '(')) {
      const uint32_t name = at + (source.text(at + 2) == "name" ? 4 : 2);
      clues.facts.push_back("builds " + std::string(source.text(name)));
    }
    // Transformers imports it on the project's behalf.
    if ((source.is(at - 1, '=') ||
         (source.is(at - 1, ':') && source.text(at - 2).ends_with("attn_implementation"))) &&
        source.text(at) == "flash_attention_2") {
      clues.places.push_back({source.tokens[at].offset,
                              Mention{Mention::Kind::module, "flash_attn", file.is_ported(at)}});
    }
  }
}

void add_capability_clues(const PythonFile& file, Clues& clues) {
  const Source& source = file.source;
  std::set<std::string_view> holders;
  for (const Span statement : file.blocks.statements()) {
    if (source.text(statement.begin) == "def") holders.clear();
    const bool has_capability = any_token(statement, [&](uint32_t at) {
      return reads_capability(source, at) || holders.contains(source.text(at));
    });
    if (!has_capability || file.is_ported(statement.begin)) continue;
    const std::string_view function = file.blocks.function_name(statement.begin);
    if (any_token(statement, [&](uint32_t at) { return source.text(at) == "return"; })) {
      clues.facts.push_back("capability " + std::string(function) + "()");
    } else if (const uint32_t name = assigned_name(source, statement)) {
      holders.insert(source.text(name));
      if (function.empty() || name != statement.begin) {
        clues.facts.push_back("capability " + std::string(source.text(name)));
      }
    }
  }
  for (uint32_t at = 1; at + 1 < source.size(); ++at) {
    if (source.kind(at) != TokenKind::word) continue;
    const bool called = source.is(at + 1, '(');
    uint32_t next = called ? source.after(at + 1) : at + 1;
    if (source.is(next, '[') && source.text(next + 1) == "0") next = source.after(next);
    if (!mistakes_gfx942(source, next) && !follows_hopper(source, at) &&
        !(called && is_hopper(source, at + 2))) {
      continue;
    }
    // The rule reports a test that stands beside the query itself.
    const Span function = source.function_at(at);
    if (file.is_ported(at) ||
        any_token(function.empty() ? source.statement_at(at) : function,
                  [&](uint32_t other) { return reads_capability(source, other); })) {
      continue;
    }
    const std::string name = std::string(source.text(at)) + (called ? "()" : "");
    clues.places.push_back(
        {.offset = source.tokens[at].offset,
         .id = "pytorch/capability-collision",
         .message = name + " comes from the capability, and gfx942's 9.4 passes for Hopper's",
         .needs = "capability " + name});
  }
}

void add_fp8_clues(const PythonFile& file, Clues& clues) {
  static const RE2 product("scaled_mm|scaled_grouped_mm|fp8_gemm|gemm_fp8|fp8_matmul|matmul_fp8");
  static const RE2 telling("(?i)fp?8|float8|e4m3|e5m2|quant|.dtype");
  static const RE2 stays_ocp("(?i)stor|save|export|checkpoint|state_dict|ocp|mx|fp4|e8m0|dequant");
  const Source& source = file.source;
  const Span all{1, source.size()};
  const auto is_new_word = [&](uint32_t at) {
    return source.tokens[at].previous == 0 && source.kind(at) == TokenKind::word;
  };
  const auto file_has = [&](std::string_view part, const RE2& pattern) {
    return any_token(all, [&](uint32_t at) {
      return is_new_word(at) && contains(source.text(at), part) && has(source.text(at), pattern);
    });
  };
  if (file_has("mm", product) || file_has("matmul", product)) {
    for (uint32_t at = 1; at < source.size(); ++at) {
      if (!is_new_word(at) || !has(source.text(at), telling)) continue;
      clues.facts.push_back("multiplied " + std::string(source.text(at)));
    }
    return;
  }
  static const RE2 fnuz("fnuz");
  for (uint32_t at = 3; at < source.size(); ++at) {
    if (!is_one_of(source.text(at), {"float8_e4m3fn", "float8_e5m2"}) ||
        source.text(at - 2) != "torch" || source.is(at + 1, ':') ||
        is_one_of(source.text(at - 3), {"==", "!=", "is"}) || file.is_ported(at)) {
      continue;
    }
    if (file_has("fnuz", fnuz)) return;
    std::string name(file.blocks.function_name(at));
    if (name.empty() || name == "__init__") {
      const uint32_t variable = assigned_name(source, source.statement_at(at));
      if (variable == 0) continue;
      name = source.text(variable);
    }
    if (has(name, stays_ocp)) continue;
    clues.places.push_back({.offset = source.tokens[at - 2].offset,
                            .id = "fp8/fp8-dtype-rejected",
                            .message = "a file that multiplies in fp8 uses " + name +
                                       ", and gfx942 multiplies only the fnuz formats",
                            .needs = "multiplied " + name});
  }
}

}  // namespace hipguide
