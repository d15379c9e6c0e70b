// Collects the dependencies that one file names, for the reader of each format.
#pragma once

#include <string>
#include <string_view>

#include "scan/clue.hpp"
#include "scan/piece.hpp"

namespace hipguide {

// Whether a requirement has a marker that never holds on x86-64 Linux.
bool is_for_another_system(Piece text);
bool asks_for_no_cuda(Piece text);

// Every place must lie in `text`. A `context` is the line or the command around it.
class Declared {
 public:
  Declared(std::string_view text, bool needs_no_cuda, Clues& clues)
      : text_(text), needs_no_cuda_(needs_no_cuda), clues_(clues) {}

  void add(Mention::Kind kind, Piece place, std::string name, Piece context);
  // `name[extra]>=1`, `name @ URL`, a wheel's file, or a repository's address.
  void add_requirement(Piece text, Piece context);
  // In a list of requirements, where pip keeps a build that is already installed.
  void add_listed(Piece text, Piece context);

 private:
  std::string_view text_;
  bool needs_no_cuda_;
  Clues& clues_;
};

}  // namespace hipguide
