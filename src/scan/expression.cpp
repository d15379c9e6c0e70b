#include "scan/expression.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <string>
#include <unordered_map>

namespace hipguide {
namespace {

constexpr size_t longest_expression = 256;
constexpr int64_t int_bytes = 4;
constexpr int64_t long_bytes = 8;

Value literal(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char letter) { return letter == '\'' || letter == '_'; });
  const char radix = digits.size() > 1 && digits[0] == '0' ? char(digits[1] | ' ') : '\0';
  const int base = radix == 'x' ? 16 : radix == 'b' ? 2 : radix >= '0' && radix <= '7' ? 8 : 10;
  const char* const last = digits.data() + digits.size();
  uint64_t number = 0;
  const auto [end, error] =
      std::from_chars(digits.data() + (base == 16 || base == 2 ? 2 : 0), last, number, base);
  const std::string_view suffix(end, last);
  if (error != std::errc{} || suffix.find_first_not_of("uUlL") != std::string_view::npos) {
    return {.bytes = suffix.ends_with('f') ? int_bytes : long_bytes};
  }
  const bool is_long = number > UINT32_MAX || suffix.find_first_of("lL") != std::string_view::npos;
  return {static_cast<int64_t>(number), is_long ? long_bytes : int_bytes,
          suffix.find_first_of("uU") != std::string_view::npos || (!is_long && number > INT32_MAX)};
}

// 0 for anything but a binary operator.
int precedence(std::string_view mark) {
  if (mark.empty() || mark.size() > 2) return 0;
  const bool doubled = mark.size() == 2 && mark[1] == mark[0];
  if (mark.size() == 2 && mark[1] == '=') {
    return mark[0] == '=' || mark[0] == '!' ? 6 : mark[0] == '<' || mark[0] == '>' ? 7 : 0;
  }
  if (mark.size() == 2 && !doubled) return 0;
  switch (mark[0]) {
    case '|':
      return doubled ? 1 : 3;
    case '&':
      return doubled ? 2 : 5;
    case '^':
      return 4;
    case '<':
    case '>':
      return doubled ? 8 : 7;
    case '+':
    case '-':
      return doubled ? 0 : 9;
    case '*':
    case '/':
    case '%':
      return 10;
    default:
      return 0;
  }
}

std::optional<int64_t> arithmetic(std::string_view mark, int64_t left, int64_t right) {
  // Unsigned, so that overflow wraps.
  const auto a = static_cast<uint64_t>(left);
  const auto b = static_cast<uint64_t>(right);
  if (mark == "+") return a + b;
  if (mark == "-") return a - b;
  if (mark == "*") return a * b;
  if (mark == "&") return a & b;
  if (mark == "|") return a | b;
  if (mark == "^") return a ^ b;
  if (mark == "==") return left == right;
  if (mark == "!=") return left != right;
  if (mark == "<") return left < right;
  if (mark == ">") return left > right;
  if (mark == "<=") return left <= right;
  if (mark == ">=") return left >= right;
  if (mark == "<<" && b < 64) return a << b;
  if (mark == ">>" && b < 64) return left >> b;
  if (mark == "/" && right > 0) return left / right;
  if (mark == "%" && right > 0) return left % right;
  return std::nullopt;
}

Value combine(std::string_view mark, const Value& left, const Value& right) {
  if (mark == "||" || mark == "&&") {
    // One side can decide it alone.
    const bool decisive = mark == "||";
    for (const Value* side : {&left, &right}) {
      if (side->number && (*side->number != 0) == decisive) return {int64_t{decisive}, int_bytes};
    }
    return left.number && right.number ? Value{int64_t{!decisive}, int_bytes} : Value{};
  }
  Value result;
  if (mark == "<<" || mark == ">>") {
    result = {.bytes = left.bytes, .is_unsigned = left.is_unsigned};
  } else if (left.bytes != 0 && right.bytes != 0) {
    result.bytes = std::max({left.bytes, right.bytes, int_bytes});
  }
  if (left.number && right.number) result.number = arithmetic(mark, *left.number, *right.number);
  return result;
}

class Parser {
 public:
  Parser(std::span<const Atom> atoms, const Lookup& lookup) : atoms_(atoms), lookup_(lookup) {}

  Value whole() {
    const Value value = binary(1);
    return failed_ || at_ != atoms_.size() ? Value{} : value;
  }

 private:
  std::string_view peek() const { return at_ < atoms_.size() ? atoms_[at_].text : ""; }
  bool take(std::string_view text) {
    if (peek() != text) return false;
    ++at_;
    return true;
  }
  void expect(std::string_view text) { failed_ |= !take(text); }

  Value binary(int lowest) {
    Value left = unary();
    while (!failed_ && precedence(peek()) >= lowest) {
      const std::string_view mark = atoms_[at_++].text;
      left = combine(mark, left, binary(precedence(mark) + 1));
    }
    return left;
  }

  // Reads words such as `const unsigned long long`. Reads nothing if they name no type.
  Value type() {
    const size_t start = at_;
    Value found;
    for (;; ++at_) {
      const std::string_view word = peek();
      const Value part = builtin_type(word);
      if (part.bytes == 0 && word != "const" && word != "std" && word != "::") break;
      found.is_unsigned |= part.is_unsigned;
      if (part.bytes != 0 && (found.bytes == 0 || word != "int")) found.bytes = part.bytes;
    }
    if (found.bytes == 0) at_ = start;
    return found;
  }

  Value enclosed(std::string_view closer) {
    const Value value = binary(1);
    expect(closer);
    return value;
  }

  Value size_of() {
    expect("(");
    Value operand = type();
    if (operand.bytes == 0) operand = binary(1);
    expect(")");
    return operand.bytes == 0 ? Value{} : Value{operand.bytes, long_bytes, true};
  }

  Value unary() {
    if (take("+")) return unary();
    if (take("-")) return combine("-", {0, int_bytes}, unary());
    if (take("!")) return combine("==", {0, int_bytes}, unary());
    if (take("~")) {
      const Value operand = unary();
      return converted(combine("^", {-1, int_bytes}, operand), operand);
    }
    if (take("sizeof")) return size_of();
    if (take("is_constant")) return {int64_t{unary().number.has_value()}, int_bytes};
    if (take("static_cast")) {
      expect("<");
      const Value target = type();
      expect(">");
      return converted(unary(), target);
    }
    if (take("(")) {
      const size_t start = at_;
      if (const Value target = type(); target.bytes != 0 && take(")")) {
        return converted(unary(), target);
      }
      at_ = start;
      return enclosed(")");
    }
    const size_t start = at_;
    if (const Value target = type(); target.bytes != 0) {
      if (take("(")) return converted(enclosed(")"), target);
      if (take("{")) return converted(enclosed("}"), target);
      at_ = start;
    }
    return operand();
  }

  Value operand() {
    const std::string_view text = peek();
    if (text.empty() || (std::ispunct(static_cast<uint8_t>(text[0])) != 0 && text[0] != '_')) {
      failed_ = true;
      return {};
    }
    const Atom& atom = atoms_[at_++];
    if (text[0] >= '0' && text[0] <= '9') return literal(text);
    return skip_suffixes() ? Value{} : lookup_(atom);
  }

  // Members, subscripts and calls.
  bool skip_suffixes() {
    const size_t start = at_;
    for (int depth = 0; at_ < atoms_.size(); ++at_) {
      const std::string_view text = peek();
      if (text == "(" || text == "[") {
        ++depth;
      } else if (depth > 0) {
        depth -= int{text == ")" || text == "]"};
      } else if ((text == "." || text == "->" || text == "::") && at_ + 1 < atoms_.size()) {
        ++at_;
      } else {
        break;
      }
    }
    return at_ != start;
  }

  std::span<const Atom> atoms_;
  const Lookup& lookup_;
  size_t at_ = 0;
  bool failed_ = false;
};

}  // namespace

Value evaluate(std::span<const Atom> atoms, const Lookup& lookup) {
  return atoms.size() > longest_expression ? Value{} : Parser(atoms, lookup).whole();
}

Value builtin_type(std::string_view word) {
  static const std::unordered_map<std::string_view, int> sizes{
      {"char", 1},     {"bool", 1},          {"int8_t", 1},      {"uint8_t", 1},
      {"short", 2},    {"int16_t", 2},       {"uint16_t", 2},    {"half", 2},
      {"__half", 2},   {"__nv_bfloat16", 2}, {"nv_bfloat16", 2}, {"__hip_bfloat16", 2},
      {"_Float16", 2}, {"int", 4},           {"unsigned", 4},    {"uint", 4},
      {"int32_t", 4},  {"uint32_t", 4},      {"float", 4},       {"half2", 4},
      {"__half2", 4},  {"long", 8},          {"int64_t", 8},     {"uint64_t", 8},
      {"size_t", 8},   {"double", 8},        {"float2", 8},      {"int2", 8},
      {"uint2", 8},    {"float3", 12},       {"float4", 16},     {"int4", 16},
      {"uint4", 16},   {"double2", 16}};
  const auto found = sizes.find(word);
  if (found == sizes.end()) return {};
  return {.bytes = found->second, .is_unsigned = word[0] == 'u' || word == "size_t"};
}

Value converted(Value value, const Value& type) {
  value.bytes = type.bytes;
  value.is_unsigned = type.is_unsigned;
  if (value.number && type.is_unsigned && type.bytes == int_bytes) *value.number &= UINT32_MAX;
  return value;
}

}  // namespace hipguide
