// Text as RE2 takes it, which in older versions is not a string_view.
#pragma once

#include <re2/re2.h>

namespace hipguide {

using Piece = re2::StringPiece;

inline bool has(Piece text, const RE2& pattern) { return RE2::PartialMatch(text, pattern); }

}  // namespace hipguide
