#include "catalog/changes.hpp"

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/process.hpp"

namespace hipguide {
namespace {

// A fork's own main branch may be far behind the project's.
const Strings main_branches{"upstream/main", "origin/main", "main"};

ProcessResult git(const fs::path& root, Strings arguments) {
  arguments.insert(arguments.begin(), {"git", "-c", "core.quotePath=false"});
  return run_process({.argv = arguments, .folder = root, .limits = {.output_bytes = 64 << 20}});
}

Strings git_lines(const fs::path& root, const Strings& arguments) {
  const ProcessResult result = git(root, arguments);
  if (result.status != 0) throw InputError("--changed needs git: " + trim(result.output));
  return split_lines(result.output);
}

std::string branching_point(const fs::path& root) {
  git_lines(root, {"rev-parse", "--git-dir"});
  for (const std::string& branch : main_branches) {
    const ProcessResult base = git(root, {"merge-base", "HEAD", branch});
    if (base.status == 0) return split_lines(base.output).back();
  }
  throw InputError("--changed found no commit in common with any of " + join(main_branches, ", ") +
                   ". In a shallow clone, run: git fetch --unshallow");
}

// Paths from the project's root. Git's warnings are among them, and match no case.
Strings changed_paths(const fs::path& root) {
  Strings paths = git_lines(root, {"diff", "--name-only", "--no-renames", "--relative",
                                   branching_point(root), "--", "snippets"});
  const Strings added = git_lines(root, {"ls-files", "--others", "--exclude-standard", "snippets"});
  paths.insert(paths.end(), added.begin(), added.end());
  for (std::string& path : paths) std::erase(path, '"');
  return paths;
}

}  // namespace

Strings changed_cases(const Catalog& catalog, const Strings& names) {
  const Strings paths = changed_paths(catalog.root());
  Strings shared_names;
  for (const std::string& folder : shared_folders) {
    const std::string prefix = "snippets/" + folder + "/";
    for (const std::string& path : paths) {
      if (path.starts_with(prefix)) shared_names.push_back(path.substr(prefix.size()));
    }
  }
  std::set<std::string> users;
  for (const Case& entry : shared_names.empty() ? std::vector<Case>{} : catalog.select(names)) {
    for (const std::string& name : shared_names) {
      if (mentions(entry, name)) users.insert(entry.id);
    }
  }
  const auto is_message = [](const std::string& path) { return path.starts_with(messages_folder); };
  if (std::ranges::any_of(paths, is_message)) {
    for (const Case& entry : catalog.manifests(names)) {
      for (const Signature& signature : entry.signatures) {
        if (std::ranges::count(paths, signature.file) != 0) users.insert(entry.id);
      }
    }
  }
  Strings ids;
  for (const std::string& id : catalog.ids(names)) {
    const std::string prefix = Case{.id = id}.folder() + "/";
    const auto is_inside = [&](const std::string& path) { return path.starts_with(prefix); };
    if (users.contains(id) || std::ranges::any_of(paths, is_inside)) ids.push_back(id);
  }
  return ids;
}

}  // namespace hipguide
