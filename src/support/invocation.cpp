#include "support/invocation.hpp"

#include "support/files.hpp"
#include "support/text.hpp"

namespace hipguide {
namespace {

std::string program() {
  if (find_program("hipguide")) return "hipguide";
  const fs::path own = own_executable();
  const fs::path guide = own.parent_path().parent_path().parent_path() / "guide";  // Of build/bin.
  std::error_code absent;
  if (!fs::is_regular_file(guide, absent)) return shell_quote(own.string());
  return fs::equivalent("guide", guide, absent) ? "./guide" : shell_quote(guide.string());
}

}  // namespace

std::string command_for(const std::string& arguments) { return program() + " " + arguments; }

}  // namespace hipguide
