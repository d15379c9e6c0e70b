// Code that a source holds as text: CUDA for load_inline or NVRTC, a job's script, or a file that a
// script writes.
#pragma once

#include <string_view>
#include <vector>

#include "scan/mapped_text.hpp"
#include "scan/tokens.hpp"

namespace hipguide {

struct Embedded {
  MappedText code;
  Language language;
};

// For C++ and Python. `source` has the tokens of `text`.
void add_code_in_strings(std::string_view text, const Source& source, std::vector<Embedded>& found);

// For the other languages.
void add_code_in_script(std::string_view text, Language language, std::vector<Embedded>& found);

}  // namespace hipguide
