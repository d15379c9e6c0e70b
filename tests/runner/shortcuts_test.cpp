#include "runner/shortcuts.hpp"

#include <doctest/doctest.h>

namespace hipguide {

TEST_CASE("no precompiled header where it could change the program") {
  const TemporaryFolder folder;
  write_file(folder.path() / "first.hip", "// Title\n#include <hip/hip_runtime.h>\n");
  write_file(folder.path() / "later.hip", "#define NDEBUG\n#include <hip/hip_runtime.h>\n");
  const fs::path store = folder.path() / "store";
  const auto tries_to_precompile = [&](const std::string& arguments) {
    shortcut_for("hipcc --offload-arch=gfx942 " + arguments, folder.path(), {}, store);
    return fs::remove_all(store) > 0;
  };
  CHECK(tries_to_precompile("-Wall -c first.hip"));
  CHECK_FALSE(tries_to_precompile("-c later.hip"));
  CHECK_FALSE(tries_to_precompile("-DNDEBUG -c first.hip"));
  CHECK_FALSE(tries_to_precompile("-Wp,-DNDEBUG -c first.hip"));
  CHECK_FALSE(tries_to_precompile("-ffast-math -c first.hip"));
  CHECK_FALSE(tries_to_precompile("--offload-arch=gfx90a -c first.hip"));
  CHECK_FALSE(tries_to_precompile("-c first.hip later.hip"));
  CHECK_FALSE(tries_to_precompile("-c first.hip | head"));
}

TEST_CASE("errors, and messages about headers, come from the plain command") {
  CHECK(can_trust_shortcut(0, "fixed.hip:3:1: warning: unused"));
  CHECK_FALSE(can_trust_shortcut(1, "fixed.hip:3:1: error: unknown"));
  CHECK_FALSE(can_trust_shortcut(0, "amd_warp_functions.h:9:1: note: declared here"));
}

}  // namespace hipguide
