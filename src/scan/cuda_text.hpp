// Whether a text with no file name of its own is CUDA, or only speaks of it.
#pragma once

#include <string_view>

namespace hipguide {

// It has a word that only GPU code has. A quick test, which all CUDA passes.
bool mentions_cuda(std::string_view text);

// Where the first GPU function's head starts, or npos.
size_t find_gpu_function(std::string_view text);

// It defines a GPU function or includes a GPU header, and is not prose that quotes one.
bool is_cuda_source(std::string_view text);

// It has a statement or a directive of CUDA, and no prose.
bool is_cuda_fragment(std::string_view text);

}  // namespace hipguide
