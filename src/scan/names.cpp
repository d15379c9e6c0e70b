#include "scan/names.hpp"

namespace hipguide {
namespace {

constexpr int deepest_definition = 12;
constexpr uint32_t longest_value = 128;
constexpr int most_uses_searched = 2048;

}  // namespace

Value Names::value_of(Span expression) {
  if (expression.end - expression.begin > longest_value) return {};
  Atoms atoms;
  atoms.reserve(expression.end - expression.begin);
  for (uint32_t at = expression.begin; at < expression.end; ++at) {
    if (source_.kind(at) == TokenKind::string) return {};
    atoms.push_back({source_.text(at), at});
  }
  return value_of(atoms);
}

Value Names::value_of(const Atoms& atoms) {
  budget_ -= static_cast<int64_t>(atoms.size());
  return evaluate(atoms, [this](const Atom& atom) { return named_value(atom.token); });
}

uint32_t Names::type_of(uint32_t name) {
  const Declaration variable = find(name);
  uint32_t type = variable.is_alias ? 0 : variable.type;
  for (int depth = 0; type != 0 && depth < deepest_definition; ++depth) {
    const Declaration alias = find(type);
    if (!alias.is_alias || alias.type == 0) break;
    type = alias.type;
  }
  return type;
}

Value Names::named_value(uint32_t use) {
  if (depth_ >= deepest_definition || budget_ < 0) return {};
  const Declaration declaration = find(use);
  if (declaration.name == 0 || declaration.is_indirect) return {};
  // The other branch of its #if gives it another value.
  const Span alternative = source_.alternative_at(declaration.name);
  if (!alternative.empty() && !alternative.holds(use)) return {};
  ++depth_;
  Value value = value_of(declaration.value);
  const Value type = declaration.type == 0 ? Value{} : type_ending_at(declaration.type);
  if (declaration.is_alias) {
    if (value.bytes == 0 && declaration.value.end - declaration.value.begin <= 4)
      value.bytes = type.bytes;
  } else if (declaration.type != 0 && source_.text(declaration.type) != "auto") {
    value = converted(value, type);
  }
  --depth_;
  return value;
}

Value Names::type_ending_at(uint32_t last) {
  Value type = builtin_type(source_.text(last));
  if (type.bytes == 0) return {.bytes = named_value(last).bytes};
  for (uint32_t at = last - 1; is_one_of(source_.text(at), {"unsigned", "long", "short"}); --at) {
    if (source_.text(at) == "unsigned") {
      type.is_unsigned = true;
    } else {
      type.bytes = builtin_type(source_.text(at)).bytes;
    }
  }
  return type;
}

Names::Declaration Names::find(uint32_t use) {
  if (source_.kind(use) != TokenKind::word) return {};
  const Span function = source_.function_at(use);
  Span owner;  // Another function, whose names are its own.
  bool changed = false;
  uint32_t at = source_.tokens[use].previous;
  for (int searched = 0; at != 0 && searched < most_uses_searched; ++searched) {
    --budget_;
    if (!owner.holds(at)) owner = function.holds(at) ? Span{} : source_.function_at(at);
    const bool is_macro = !owner.empty() && source_.text(at - 1) == "define";
    if (owner.empty() || is_macro) {
      Declaration declaration = declared_at(at);
      if (changed) declaration.value = {};
      if (declaration.name != 0) return declaration;
      changed |= is_changed_at(at);
    }
    at = source_.tokens[at].previous;
  }
  return {};
}

bool Names::is_changed_at(uint32_t name) const {
  return is_one_of(
             source_.text(name + 1),
             {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"}) ||
         is_one_of(source_.text(name - 1), {"++", "--"}) ||
         (source_.is(name - 1, '&') && (source_.is(name - 2, '(') || source_.is(name - 2, ',')));
}

Span Names::initialiser(uint32_t begin) const {
  uint32_t end = begin;
  while (end < source_.size() && end - begin <= longest_value && !source_.is(end, ';') &&
         !source_.is(end, ',') && !source_.is(end, ')') && !source_.is(end, '}')) {
    end = source_.after(end);
  }
  return {begin, end};
}

uint32_t Names::type_before(uint32_t name, bool& is_indirect) const {
  uint32_t at = name - 1;
  for (; name - at < longest_value; --at) {
    const std::string_view word = source_.text(at);
    if (!is_one_of(word, {"*", "&", "const", "volatile", "__restrict__", "__restrict"})) break;
    is_indirect |= word == "*";
  }
  if (source_.kind(at) != TokenKind::word ||
      is_one_of(source_.text(at), {"return", "else", "case", "ifdef", "ifndef", "if", "undef"})) {
    return 0;
  }
  // `a * b` and `a & b` declare b only at the start of a statement or of a parameter.
  if (at + 1 != name && builtin_type(source_.text(at)).bytes == 0 &&
      (source_.tokens[at].previous != 0 && !source_.is(at + 2, '*')) &&
      !(source_.ends_statement(at - 1) || source_.text(at - 1) == "const")) {
    const Span function = source_.function_at(at);
    if (function.empty() || !source_.statement_at(function.begin).holds(at)) return 0;
  }
  return at;
}

Names::Declaration Names::declared_at(uint32_t name) const {
  const bool assigned = source_.is(name + 1, '=');
  if (source_.language != Language::cpp) {
    if (!assigned || !source_.is(name - 1, ';')) return {};
    return {.name = name, .value = initialiser(name + 2)};
  }
  const std::string_view before = source_.text(name - 1);
  if (before == "define" || (before == "using" && assigned)) {
    const Span value = initialiser(name + (assigned ? 2 : 1));
    const bool ends_in_word = !value.empty() && source_.kind(value.end - 1) == TokenKind::word;
    return {name, ends_in_word ? value.end - 1 : 0, value, true};
  }
  if (!is_one_of(source_.text(name + 1), {"=", ";", ",", ")", "[", "{", "(", ">"})) return {};
  Declaration declaration{.name = name, .is_indirect = source_.is(name + 1, '[')};
  declaration.type = type_before(name, declaration.is_indirect);
  const uint32_t start = source_.statement_start(name);
  if (declaration.type == 0) {
    // An enumerator, or a later name in `int a = 1, b = 2`.
    if (!assigned || (before != "," && before != "{")) return {};
    if (before == "{") {
      uint32_t word = source_.statement_start(name - 1);
      while (word < name && source_.text(word) != "enum") ++word;
      if (word == name) return {};
    }
    uint32_t first = start;
    while (source_.kind(first + 1) == TokenKind::word) ++first;
    if (first > start && first < name) declaration.type = first - 1;
  }
  declaration.is_alias = source_.text(start) == "typedef";
  if (assigned) {
    declaration.value = initialiser(name + 2);
    // A default argument is not the only value.
    if (source_.is(declaration.value.end, ')')) declaration.value = {};
  } else if (source_.is(name + 1, '{')) {
    declaration.value = initialiser(name + 2);
  }
  return declaration;
}

}  // namespace hipguide
