// What the names in a source stand for, as far as their declarations say.
#pragma once

#include "scan/expression.hpp"
#include "scan/tokens.hpp"

namespace hipguide {

// Needs each token's `previous`. Every step that it takes is subtracted from `budget`.
class Names {
 public:
  Names(const Source& source, int64_t& budget) : source_(source), budget_(budget) {}

  Value value_of(Span expression);
  Value value_of(const Atoms& atoms);

  // The last word of the type with which this variable is declared, through any alias, or 0.
  uint32_t type_of(uint32_t name);

 private:
  struct Declaration {
    uint32_t name = 0;
    uint32_t type = 0;
    Span value;
    bool is_alias = false;     // A macro, a typedef or a `using`.
    bool is_indirect = false;  // A pointer or an array.
  };

  Declaration find(uint32_t use);
  Declaration declared_at(uint32_t name) const;
  uint32_t type_before(uint32_t name, bool& is_indirect) const;
  Span initialiser(uint32_t begin) const;
  bool is_changed_at(uint32_t name) const;
  Value named_value(uint32_t use);
  Value type_ending_at(uint32_t last);

  const Source& source_;
  int64_t& budget_;
  int depth_ = 0;
};

}  // namespace hipguide
