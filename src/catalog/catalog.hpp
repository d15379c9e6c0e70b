#pragma once

#include <string>
#include <vector>

#include "catalog/manifest.hpp"
#include "catalog/messages.hpp"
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

  // Those that have scan rules, with no more than manifests() gives.
  std::vector<Case> with_scan_rules() const;

  // Each case as manifests() gives it but for the messages, less those that have a mistake.
  std::vector<Case> readable_manifests() const;

  // Takes an id or the path of a case's folder. An unknown one is refused with the nearest ids.
  Case load(const std::string& name) const;

 private:
  CaseText read_manifest(const Case& entry) const;
  Case read_case(const std::string& id, const std::vector<SourceFile>& shared,
                 const std::vector<Message>& messages) const;
  void check_sharing(const std::vector<Case>& cases, const std::vector<Message>& messages) const;

  fs::path root_;
};

// Whether the case's files or commands name this shared file.
bool mentions(const Case& entry, const std::string& shared_name);

// The files of a case's folder that its steps get.
std::vector<SourceFile> read_own_files(const fs::path& root, const std::string& folder);

// The folders of snippets/ whose files any step may use.
inline const Strings shared_folders{"include", "support"};

// Whether a folder of snippets/ with this name holds cases.
bool is_chapter(const std::string& name);

}  // namespace hipguide
