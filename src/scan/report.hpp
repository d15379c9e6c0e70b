// What a scan found, as text, JSON or SARIF.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "catalog/case.hpp"
#include "scan/binary/binary.hpp"
#include "scan/knowledge.hpp"

namespace hipguide {

struct Finding {
  const Case* entry;
  std::string message;
  uint32_t line = 0;  // 0 in a binary.
  uint32_t column = 0;
  std::string excerpt;
  std::string member;  // Of a wheel or an archive.
  uint32_t cell = 0;   // Of a notebook, from 1.
  uint32_t cell_line = 0;
  std::optional<Mention> mention;  // With no entry, until the project is settled.
  std::string needs;               // As in a Clue.
  uint32_t in_template = 0;        // As DeviceTemplates names it.
  Impact impact = Impact::blocks;
};

// Why some or all of a file, or of one of its members, was not read.
struct ReadProblem {
  std::string member;
  std::string cause;

  std::string message() const { return member.empty() ? cause : member + ": " + cause; }
};

struct FileReport {
  std::string path;
  bool named = false;  // On the command line.
  size_t read = 0;     // An archive counts as the members that were.
  std::vector<Finding> findings;
  size_t suppressed = 0;
  std::vector<GpuBinary> binaries;
  std::vector<ReadProblem> problems;
  Strings facts;
  std::vector<uint32_t> used_names;
};

// A package that the project uses, and the first place that names it.
struct DependencyUse {
  Dependency dependency;
  std::shared_ptr<const Case> entry;  // What its findings point to.
  std::string file;
  std::string member;
  uint32_t line = 0;
  Strings names;
  bool handled = true;  // At every mention.
};

struct ScanReport {
  std::vector<FileReport> files;
  size_t ignored = 0;  // Files and folders that git ignores or that the user excluded.
  std::vector<DependencyUse> dependencies;  // The worst verdict first.
};

// A file's name as one line that a terminal cannot misread.
std::string printable_path(const std::string& path, const std::string& member = "");

struct ScanTotals {
  size_t findings = 0;
  size_t read = 0;
  size_t suppressed = 0;
  size_t unread = 0;
};
ScanTotals totals_of(const ScanReport& report);

std::string line_and_column(const Finding& finding);
std::string message_with_cell(const Finding& finding);

// Repeats are folded, unless `all`.
std::string as_text(const ScanReport& report, bool all = false);
std::string as_json(const ScanReport& report);
std::string as_sarif(const ScanReport& report);

}  // namespace hipguide
