#include "runner/shortcuts.hpp"

#include <re2/re2.h>

namespace hipguide {
namespace {

struct Compile {
  std::string source;
  std::string header_flags;  // Those that change what the header means.
  bool device_only = false;
};

// Empty unless this is one hipcc compile of one file for gfx942, with only flags known to be safe.
std::optional<Compile> parse_compile(const std::string& command) {
  static const RE2 output_option(R"( -o [\w./-]+)");
  static const RE2 source(R"([\w./-]+\.hip)");
  static const RE2 neutral(R"(-c|-S|-g|-W[a-z0-9=-]+|-Rpass[\w=-]*|--(offload|cuda)-device-only)");
  static const RE2 shared("--offload-arch=gfx942|-O[23]|-DHIP_ENABLE_WARP_SYNC_BUILTINS");
  if (!command.starts_with("hipcc --offload-arch=gfx942 ")) return std::nullopt;
  std::string arguments = command.substr(command.find(' ') + 1);
  RE2::Replace(&arguments, output_option, "");
  Compile compile{.device_only = contains(command, "-device-only")};
  for (const std::string& word : split_lines(replace_all(arguments, " ", "\n"))) {
    if (compile.source.empty() && RE2::FullMatch(word, source)) {
      compile.source = word;
    } else if (RE2::FullMatch(word, shared)) {
      compile.header_flags += " " + word;
    } else if (!RE2::FullMatch(word, neutral)) {
      return std::nullopt;
    }
  }
  if (compile.source.empty()) return std::nullopt;
  return compile;
}

// Anything before the include, such as a #define, could change what the header means.
bool starts_with_runtime_header(const fs::path& source) {
  static const RE2 opening(R"(^(\s*//[^\n\\]*\n)*\s*#include [<"]hip/hip_runtime\.h[>"])");
  return fs::exists(source) && RE2::PartialMatch(read_text(source), opening);
}

bool precompile(const std::string& flags, const Toolchain& toolchain, const fs::path& folder) {
  const FileLock lock(folder / "lock");
  const fs::path marker = folder / "toolchain";
  if (fs::exists(marker) && read_text(marker) == toolchain.fingerprint) return true;
  fs::remove(marker);
  write_file(folder / "runtime.hip", "#include <hip/hip_runtime.h>\n");
  const std::string script = "for pass in host device; do hipcc" + flags +
                             " --offload-$pass-only -S -Xclang -emit-pch -Xclang "
                             "-fpch-instantiate-templates runtime.hip -o $pass.pch || exit; done";
  const Process process{
      .argv = {"bash", "-c", script}, .environment = toolchain.environment, .folder = folder};
  if (run_process(process).status != 0) return false;
  write_file(marker, toolchain.fingerprint);
  return true;
}

}  // namespace

std::optional<std::string> shortcut_for(const std::string& command, const fs::path& folder,
                                        const Toolchain& toolchain, const fs::path& store) {
  if (command.starts_with("c++ -c ")) {
    const std::string cache = environment_variable("CCACHE_DIR");
    if (cache.empty() || !find_program("ccache")) return std::nullopt;
    return "CCACHE_DIR=" + shell_quote(cache) + " ccache " + command;
  }
  const std::optional<Compile> compile = parse_compile(command);
  if (!compile || !starts_with_runtime_header(folder / compile->source)) return std::nullopt;
  const fs::path headers = store / sha256(compile->header_flags).substr(0, 12);
  if (!precompile(compile->header_flags, toolchain, headers)) return std::nullopt;
  const auto option = [&](const std::string& pass) {
    return " -Xarch_" + pass + " " +
           shell_quote("-Wp,-include-pch," + (headers / (pass + ".pch")).string());
  };
  return command + option("device") + (compile->device_only ? "" : option("host"));
}

bool can_trust_shortcut(int status, const std::string& output) {
  static const RE2 about_a_header(R"(\.pch|runtime\.hip|included from|\.h:\d)");
  return status == 0 && !RE2::PartialMatch(output, about_a_header);
}

}  // namespace hipguide
