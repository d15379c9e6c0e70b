#pragma once

#include <string>
#include <vector>

#include "catalog/case.hpp"
#include "support/files.hpp"

namespace hipguide {

// The cases under a project's snippets/ folder.
class Catalog {
 public:
  explicit Catalog(fs::path root);

  // The project in HIPGUIDE_ROOT, or else the cases installed with this program, or else the
  // checkout that holds the current folder or this program.
  static Catalog locate();

  const fs::path& root() const { return root_; }
  // An installed copy is never written to.
  bool is_installed() const;

  // Each name is a case or a chapter. No names means every case.
  Strings ids(const Strings& names = {}) const;
  std::vector<Case> select(const Strings& names) const;

  // Cases without their steps and files, which is many times quicker than select().
  std::vector<Case> manifests(const Strings& names = {}) const;

  // Takes an id or the path of a case's folder. An unknown one is refused with the nearest ids.
  Case load(const std::string& name) const;

 private:
  std::string read_manifest(const Case& entry) const;
  Case read_case(const std::string& id, const std::vector<SourceFile>& shared) const;

  fs::path root_;
};

// Whether the case's files or commands name this shared file.
bool mentions(const Case& entry, const std::string& shared_name);

// The folders of snippets/ that are not chapters.
inline const Strings shared_folders{"include", "support"};

}  // namespace hipguide
