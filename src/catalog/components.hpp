// A library or tool that the reader did not write, as docs/contributing/components.md describes
// it: snippets/components/ID.toml.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/references.hpp"
#include "catalog/signatures.hpp"
#include "support/files.hpp"

namespace hipguide {

inline const std::string components_folder = "snippets/components/";

// What becomes of something on gfx942.
enum class Portability : uint8_t { works, partly, rocm_build, no_port };
inline constexpr std::array portability_names{"works", "partly", "rocm-build", "no-port"};
inline std::string name_of(Portability verdict) {
  return portability_names.at(static_cast<size_t>(verdict));
}
std::string in_words(Portability verdict);

// Names by which a project depends on a component. In each, `*` stands for any text.
struct ComponentPackage {
  Strings distributions;
  Strings imports;
  Strings images;
  Portability verdict = Portability::works;
  std::string fix;        // One line of prose, never empty.
  std::string rocm_mark;  // Patterns for an installed build's version or one of its requirements.
  std::string cuda_mark;
  int line = 0;
  bool unchecked = false;  // It needs a ROCm build, and may have none.
};
std::string in_words(const ComponentPackage& package);

// How the component's code looks in a log.
struct ComponentTrace {
  std::string pattern;
  std::string example;
  int line = 0;
  bool any_error = false;  // This part is all about the GPU, so no error in it is an ordinary one.
};

// A way around some of its kernels.
struct ComponentSwitch {
  std::string fix;
  std::string when;  // A pattern for the log lines that it bears on. Empty for any.
  int line = 0;
};

struct ComponentMessage {
  Signature signature;
  std::string example;
  std::string url;
  std::string cause;
  std::string fix;
  std::string about;       // Words that must follow the pattern, or with none, any refusal.
  bool catch_all = false;  // It says only where the trouble is, so any nearer answer comes first.

  // `signature`, with `about` in its pattern.
  Signature line_signature() const;
};

struct Component {
  std::string id;
  std::string name;
  std::string group;
  std::string on_nvidia;
  std::string on_rocm;
  Portability verdict = Portability::works;
  std::string summary;
  std::string version;
  std::string dated;
  std::string rocm10;
  std::string install;
  std::string instead;
  std::string prove;
  std::string proof;
  Strings notes;
  Strings cases;
  Strings see;
  std::vector<ComponentPackage> packages;
  std::vector<ComponentTrace> traces;
  std::vector<ComponentSwitch> switches;
  std::vector<ComponentMessage> messages;
  Strings examples;  // Real lines for the alternatives that a message's own example does not show.
  std::vector<Reference> references;
  int cases_line = 0;
  int see_line = 0;

  std::string file() const { return components_folder + id + ".toml"; }
  // The page: from the site's root, or under HIPGUIDE_SITE_URL where that is set.
  std::string url() const;
};

Component parse_component(const std::string& id, const std::string& text);

// By id. It compiles no pattern, so that it is quick.
std::vector<Component> read_components(const fs::path& root);

// Refuses a bad pattern, an example that its pattern misses, a link to nothing, and a name that two
// packages claim.
void check_components(const std::vector<Component>& components, const Strings& case_ids);

struct Dependency {
  const Component* component;
  const ComponentPackage* package;
};

// Each gives the package with the longest name that fits. A distribution may be spelt in any way
// that pip accepts, a module may be a submodule, and an image may have a tag or a digest.
std::optional<Dependency> find_distribution(const std::vector<Component>& components,
                                            std::string_view name);
std::optional<Dependency> find_import(const std::vector<Component>& components,
                                      std::string_view module);
std::optional<Dependency> find_image(const std::vector<Component>& components,
                                     std::string_view image);

// Whether an installed distribution is for NVIDIA's GPUs alone. False where its metadata does not
// tell. `requirements` are its Requires-Dist lines.
bool is_cuda_build(const ComponentPackage& package, const std::string& version,
                   const Strings& requirements);

}  // namespace hipguide
