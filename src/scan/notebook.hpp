// The code in a Jupyter notebook.
#pragma once

#include <string_view>
#include <vector>

#include "scan/embedded.hpp"

namespace hipguide {

struct Notebook {
  struct Cell {
    uint32_t number;  // From 1, counting cells of every kind.
    uint32_t begin;   // In `code`.
  };

  MappedText code;  // The code cells, one after another, from the notebook's JSON.
  std::vector<Cell> cells;
  // From `code`: all its Python, all its shell commands, and each file that it writes or compiles.
  std::vector<Embedded> parts;
};

// Throws Damage.
Notebook read_notebook(std::string_view json);

}  // namespace hipguide
