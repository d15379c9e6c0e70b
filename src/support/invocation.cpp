#include "support/invocation.hpp"

#include <sys/auxv.h>

#include "support/files.hpp"
#include "support/text.hpp"

namespace hipguide {
namespace {

std::string program() {
  if (find_program("hipguide")) return "hipguide";
  std::error_code absent;
  // Not own_executable(): doctor must answer on a machine without /proc too.
  const fs::path own = fs::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN)), absent);
  const fs::path guide = own.parent_path().parent_path().parent_path() / "guide";  // Of build/bin.
  if (!fs::is_regular_file(guide, absent)) return shell_quote(own.string());
  return fs::equivalent("guide", guide, absent) ? "./guide" : shell_quote(guide.string());
}

}  // namespace

std::string command_for(const std::string& arguments) { return program() + " " + arguments; }

}  // namespace hipguide
