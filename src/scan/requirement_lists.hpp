// Lists of requirements, read a line at a time.
#pragma once

#include <string>

#include "scan/declared.hpp"

namespace hipguide {

// A requirements file, TOML, setup.cfg or setup.py.
class PipList {
 public:
  PipList(Declared& declared, bool is_python) : declared_(declared), is_python_(is_python) {}
  void read(Piece line);

 private:
  Declared& declared_;
  bool is_python_;
  std::string table_;
  std::string key_;
  int depth_ = 0;
};

// The YAML of conda or of Cog.
class YamlList {
 public:
  explicit YamlList(Declared& declared) : declared_(declared) {}
  void read(Piece line);

 private:
  Declared& declared_;
  std::string key_;
};

}  // namespace hipguide
