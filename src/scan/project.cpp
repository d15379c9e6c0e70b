#include "scan/project.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "scan/header_clues.hpp"
#include "scan/relevance.hpp"

namespace hipguide {
namespace {

ptrdiff_t depth_of(const FileReport& file) { return std::ranges::count(file.path, '/'); }

bool is_nvml(const Mention& mention) {
  static const RE2 nvml("pynvml|py3nvml|nvidia.ml.py3?");
  return RE2::FullMatch(mention.name, nvml);
}

class Project {
 public:
  Project(ScanReport& report, const Knowledge& knowledge) : report_(report), knowledge_(knowledge) {
    for (const FileReport& file : report.files) {
      facts_.insert(file.facts.begin(), file.facts.end());
      if (!file.path.ends_with(".py")) continue;
      for (fs::path path = file.path; path.has_relative_path(); path = path.parent_path()) {
        if (!python_paths_.insert(path.string()).second) break;
      }
    }
  }

  void settle() {
    for (FileReport& file : report_.files) {
      std::erase_if(file.findings, [&](const Finding& finding) {
        // In a test, an image's name is only data.
        if (finding.mention && finding.mention->kind == Mention::Kind::image &&
            file.path.ends_with(".py") && is_test_path(file.path)) {
          return true;
        }
        return finding.mention ? is_own_module(file.path, *finding.mention)
                               : !finding.needs.empty() && !facts_.contains(finding.needs);
      });
      for (const Finding& finding : file.findings) {
        if (finding.mention && !finding.mention->in_guide) note_mention(*finding.mention);
      }
    }
    const std::vector<FileReport*> files = most_central_first();
    for (FileReport* file : files) limit_guide(*file);
    for (FileReport* file : files) {
      limit_hazards(*file);
      judge_mentions(*file);
    }
    std::ranges::stable_sort(report_.dependencies, std::greater{}, [](const DependencyUse& use) {
      return use.dependency.package->verdict;
    });
  }

 private:
  void note_mention(const Mention& mention) {
    const Component* component = mention.dependency.component;
    named_.insert(component->id);
    if (mention.kind == Mention::Kind::module) {
      imported_.insert(mention.dependency.package);
    } else {
      reported_.insert(component);
    }
  }

  // What is said only once is said nearest to the top, and outside the tests if it can be.
  std::vector<FileReport*> most_central_first() {
    std::multimap<std::pair<bool, ptrdiff_t>, FileReport*> ranked;
    for (FileReport& file : report_.files) {
      if (file.findings.empty()) continue;
      ranked.emplace(std::pair(is_test_path(file.path), depth_of(file)), &file);
    }
    std::vector<FileReport*> files;
    for (const auto& [rank, file] : ranked) files.push_back(file);
    return files;
  }

  // A README's install counts once, for what the code uses and no other file installs.
  void limit_guide(FileReport& file) {
    std::erase_if(file.findings, [&](const Finding& finding) {
      if (!finding.mention || !finding.mention->in_guide) return false;
      const Component* component = finding.mention->dependency.component;
      return finding.mention->handled || !named_.contains(component->id) ||
             !reported_.insert(component).second;
    });
  }

  void limit_hazards(FileReport& file) {
    std::erase_if(file.findings, [&](const Finding& finding) {
      if (finding.mention) return false;
      const Reach reach = knowledge_.reach_of(*finding.entry);
      return (!reach.uses.empty() && !named_.contains(reach.uses)) ||
             (reach.once && !said_once_.insert(finding.entry).second);
    });
  }

  // Python would find the module in a folder above the importing file, or the project builds it.
  bool is_own_module(const std::string& file, const Mention& mention) const {
    if (mention.kind != Mention::Kind::module) return false;
    if (facts_.contains("builds " + mention.name)) return true;
    const std::string top = mention.name.substr(0, mention.name.find('.'));
    const std::string below = mention.path.substr(std::min(top.size() + 1, mention.path.size()));
    const std::string inner = below.substr(0, below.find('.'));
    const auto has = [&](const fs::path& path) { return python_paths_.contains(path.string()); };
    for (fs::path folder = file; folder.has_relative_path();) {
      folder = folder.parent_path();
      // A script puts its own package's folder on the path.
      if (!inner.empty() && (has(folder / top / inner) || has(folder / top / (inner + ".py")))) {
        return true;
      }
      if (has(folder / "__init__.py")) continue;
      if (has(folder / top) || has(folder / "src" / top)) return true;
      if (has(folder / (top + ".py")) && folder / (top + ".py") != file) return true;
    }
    return false;
  }

  DependencyUse& note_use(const FileReport& file, const Finding& finding) {
    const Mention& mention = *finding.mention;
    const auto [place, is_new] =
        uses_.try_emplace(mention.dependency.package, report_.dependencies.size());
    if (is_new) {
      const auto& [component, package] = mention.dependency;
      report_.dependencies.push_back(
          {.dependency = mention.dependency,
           .entry = std::make_shared<Case>(Case{.id = component_prefix + component->id,
                                                .title = component->name,
                                                .fix = package->fix}),
           .file = file.path,
           .member = finding.member,
           .line = finding.line});
    }
    DependencyUse& use = report_.dependencies[place->second];
    if (std::ranges::count(use.names, mention.name) == 0) use.names.push_back(mention.name);
    const bool handled = mention.handled || is_idle(mention);
    if (use.handled && !handled) {
      std::tie(use.file, use.member, use.line) = std::tie(file.path, finding.member, finding.line);
    }
    use.handled &= handled;
    return use;
  }

  // It is installed, but the GPU work never reaches it.
  bool is_idle(const Mention& mention) const {
    if (mention.name == "tensorflow") {  // Beside another framework it reads data or writes logs.
      return named_.contains("pytorch") || named_.contains("jax");
    }
    return is_nvml(mention) && !python_paths_.empty() &&
           !imported_.contains(mention.dependency.package);
  }

  // Its install succeeds anywhere, and the rules report its calls, so only the first is told.
  bool repeats_nvml(const Mention& mention) {
    return mention.kind == Mention::Kind::distribution && is_nvml(mention) &&
           std::exchange(nvml_told_, true);
  }

  // The framework is installed first, so only the project's own lists of requirements are told.
  bool repeats_framework(const FileReport& file, const Mention& mention) {
    const auto& [component, package] = mention.dependency;
    if (!mention.any_build || (component->id != "pytorch" && component->id != "jax")) return false;
    const FileReport*& last = framework_files_[package];
    if (last != nullptr &&
        (last == &file || fs::path(last->path).parent_path() != fs::path(file.path).parent_path()))
      return true;
    last = &file;
    return false;
  }

  // An import changes only if nothing can satisfy it. Otherwise its install does, which is said
  // once.
  bool needs_change(const Mention& mention) {
    const Portability verdict = mention.dependency.package->verdict;
    if (mention.handled || verdict < Portability::rocm_build || is_idle(mention)) return false;
    return mention.kind != Mention::Kind::module || verdict == Portability::no_port ||
           reported_.insert(mention.dependency.component).second;
  }

  void judge_mentions(FileReport& file) {
    std::set<std::pair<std::string, uint32_t>> told;  // Lines where a case already says as much.
    for (const Finding& finding : file.findings) {
      static const RE2 says_it(
          ".*/(cuda-only-packages|nemo-cuda-python|ngc-dockerfile|cuda-wheel-on-amd)");
      if (!finding.mention && RE2::FullMatch(finding.entry->id, says_it)) {
        told.emplace(finding.member, finding.line);
      }
    }
    std::set<std::pair<std::string, std::string>> named;
    std::set<std::tuple<std::string, uint32_t, const ComponentPackage*>> on_line;
    for (Finding& finding : file.findings) {
      if (!finding.mention) continue;
      const Mention& mention = *finding.mention;
      const DependencyUse& use = note_use(file, finding);
      if (!needs_change(mention) || !named.emplace(finding.member, mention.name).second ||
          told.contains({finding.member, finding.line}) ||
          !on_line.emplace(finding.member, finding.line, mention.dependency.package).second ||
          repeats_framework(file, mention) || repeats_nvml(mention)) {
        continue;
      }
      const ComponentPackage& package = *mention.dependency.package;
      finding.entry = use.entry.get();
      finding.message = mention.name +
                        (package.verdict == Portability::no_port ? " has no port. "
                                                                 : " needs a build for ROCm. ") +
                        package.fix;
    }
    std::erase_if(file.findings, [](const Finding& finding) { return finding.entry == nullptr; });
  }

  ScanReport& report_;
  const Knowledge& knowledge_;
  std::set<std::string> facts_;
  std::set<std::string> python_paths_;  // Each Python file, and the folders above it.
  std::set<const Component*> reported_;
  std::set<std::string> named_;  // The ids of components.
  std::set<const ComponentPackage*> imported_;
  std::set<const Case*> said_once_;
  bool nvml_told_ = false;
  std::map<const ComponentPackage*, const FileReport*> framework_files_;  // The last one told.
  std::map<const ComponentPackage*, size_t> uses_;
};

}  // namespace

bool is_test_path(const std::string& path) {
  static const RE2 test(R"((^|/)(tests?/|test_|\.git(hub|lab)))", RE2::Latin1);
  return RE2::PartialMatch(path, test);
}

void settle_project(ScanReport& report, const Knowledge& knowledge) {
  drop_irrelevant(report, knowledge);
  settle_header_clues(report);
  Project(report, knowledge).settle();
  for (FileReport& file : report.files) {
    for (Finding& finding : file.findings) finding.impact = knowledge.impact_of(*finding.entry);
  }
}

}  // namespace hipguide
