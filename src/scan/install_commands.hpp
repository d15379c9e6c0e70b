// What a script or a Python program installs.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "scan/declared.hpp"

namespace hipguide {

// A script, a Dockerfile or YAML, read a line at a time.
class ShellInstalls {
 public:
  ShellInstalls(std::string_view text, bool is_docker, Declared& declared)
      : text_(text), is_docker_(is_docker), declared_(declared) {}

  void read(Piece line) {
    read_assignment(line);
    read_command(line);
  }
  // Adds each repository that a variable exports for another file to install.
  void finish();

 private:
  void read_assignment(Piece line);
  void add_argument(Piece text, Piece command, bool clones);
  void read_command(Piece line);

  std::string_view text_;
  bool is_docker_;
  Declared& declared_;
  const char* command_end_ = text_.data();
  std::map<std::string, Piece> variables_;
  std::set<std::string> exported_;
};

// Modal's images, a script's own metadata, and pip as a subprocess.
void read_python_installs(std::string_view source, Declared& declared);

}  // namespace hipguide
