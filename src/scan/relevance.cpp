#include "scan/relevance.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "scan/declared.hpp"
#include "scan/language.hpp"

namespace hipguide {
namespace {

// The length of the folder that holds every file. Its name says nothing of any one of them.
size_t shared_folder(const std::vector<FileReport>& files) {
  std::string_view shared = files.front().path;
  for (const FileReport& file : files) {
    shared = shared.substr(0, std::ranges::mismatch(shared, file.path).in1 - shared.begin());
  }
  return shared.rfind('/') + 1;
}

// `words` are alternatives, of which one must stand whole in a path.
std::string whole_word(const std::string& words) {
  return "(?i)(?:^|[^a-z0-9])(?:" + words + ")(?:$|[^a-z0-9])";
}

void mark_other_targets(ScanReport& report) {
  static const RE2 other_accelerator(whole_word("ascend|npu|xpu|tpu|hpu|gaudi|mlu|musa"),
                                     RE2::Latin1);
  static const RE2 no_gpu(whole_word("cpu|mps|macos|windows|docs?|readthedocs"), RE2::Latin1);
  static const RE2 ported(whole_word(R"(amd|rocm\d*)"), RE2::Latin1);
  const size_t shared = shared_folder(report.files);
  for (FileReport& file : report.files) {
    if (file.findings.empty()) continue;
    const std::string path = file.path.substr(shared);
    // Whoever names a file means to port it, whatever it was written for.
    const bool is_foreign = !file.named && has(path, other_accelerator);
    if (!is_foreign && !has(path, ported) && (file.named || !has(path, no_gpu))) continue;
    for (Finding& finding : file.findings) {
      if (finding.mention && finding.mention->kind != Mention::Kind::module) {
        finding.mention->handled = true;
      }
    }
    // Python and C++ with such a name may still run on every machine.
    const std::optional<Language> language = language_of_name(path);
    if (is_foreign && (language == Language::shell || language == Language::docker)) {
      std::erase_if(file.findings, [](const Finding& finding) { return !finding.mention; });
    }
  }
}

// A form for reports stays as it is in a port, and so does a workflow that publishes CUDA's wheels
// or that has no GPU. So does the NVIDIA half of a pair of modules.
void drop_files_that_stay(ScanReport& report) {
  static const RE2 stays(
      R"((?:^|/)\.github/(?:\w+_TEMPLATE/|workflows/[^/]*(?:publish|release|wheel|build)))",
      RE2::Latin1);
  static const RE2 nvidia_module(R"(((?:.*/)?)(?:nvidia|cuda)((?:_\w+)?\.py))", RE2::Latin1);
  std::set<std::string_view> paths;
  for (const FileReport& file : report.files) paths.insert(file.path);
  for (FileReport& file : report.files) {
    if (file.named) continue;
    std::string folder;
    std::string ending;
    const auto has_twin = [&](const char* vendor) {
      return paths.contains(std::string(folder).append(vendor).append(ending));
    };
    const bool is_half = RE2::FullMatch(file.path, nvidia_module, &folder, &ending) &&
                         (has_twin("amd") || has_twin("rocm"));
    if (is_half || has(file.path, stays) || std::ranges::count(file.facts, hosted_fact) != 0) {
      file.findings.clear();
    }
  }
}

// The rule for CUDA's packages reads any list. Only one that is installed for a GPU counts.
void drop_unrequired_packages(FileReport& file) {
  static const RE2 marker(R"(; *\(*(?:sys_platform|platform_|os_name))", RE2::Latin1);
  const bool has_other_lists = file.path.ends_with(".toml") || file.path.ends_with(".cfg");
  std::map<uint32_t, bool> wanted;  // By line.
  for (const Finding& finding : file.findings) {
    if (finding.mention && finding.member.empty())
      wanted[finding.line] |= !finding.mention->handled;
  }
  std::erase_if(file.findings, [&](const Finding& finding) {
    if (finding.mention) return false;
    if (has(finding.excerpt, marker) && is_for_another_system(finding.excerpt)) return true;
    if (finding.entry->id != "dependencies/cuda-only-packages") return false;
    const auto line = wanted.find(finding.line);
    return line == wanted.end() ? has_other_lists && !contains(finding.excerpt, "-cu")
                                : !line->second;
  });
}

// An extension's headers have no users outside it, and PyTorch converts them with its own hipify.
void drop_for_extension(ScanReport& report, const Knowledge& knowledge) {
  std::set<uint32_t> unused;
  for (const FileReport& file : report.files) {
    for (const Finding& finding : file.findings) {
      if (finding.in_template != 0) unused.insert(finding.in_template);
    }
  }
  for (const FileReport& file : report.files) {
    for (const uint32_t name : file.used_names) unused.erase(name);
  }
  for (FileReport& file : report.files) {
    std::erase_if(file.findings, [&](const Finding& finding) {
      return unused.contains(finding.in_template) ||
             (finding.entry != nullptr && knowledge.is_converted_by_pytorch(*finding.entry) &&
              !contains(finding.excerpt, "hip"));
    });
  }
}

}  // namespace

void drop_irrelevant(ScanReport& report, const Knowledge& knowledge) {
  if (report.files.empty()) return;
  drop_files_that_stay(report);
  mark_other_targets(report);
  std::ranges::for_each(report.files, drop_unrequired_packages);
  const auto builds_extension = [](const FileReport& file) {
    return std::ranges::count(file.facts, extension_fact) != 0;
  };
  if (std::ranges::any_of(report.files, builds_extension)) drop_for_extension(report, knowledge);
}

}  // namespace hipguide
