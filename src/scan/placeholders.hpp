// Makes a template read as the code that it becomes. Every byte stays where it was.
#pragma once

#include <string>

#include "catalog/scan_rules.hpp"

namespace hipguide {

// Blanks {% tags %} and {# comments #}. In C++ and Python it also turns {{ x }}, @X@, ${x} and
// %(x)s into names, whose values are unknown.
void fill_placeholders(std::string& text, Language language);

// For an f-string or str.format, from `begin` on: {x} becomes a name, and {{ a brace.
void fill_format_fields(std::string& text, size_t begin);

}  // namespace hipguide
