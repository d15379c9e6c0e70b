// Reads one file, whatever it is, and what it holds.
#pragma once

#include "scan/binary/bytes.hpp"
#include "scan/matcher.hpp"
#include "scan/report.hpp"
#include "scan/walk.hpp"

namespace hipguide {

// One for each thread.
class FileScanner {
 public:
  explicit FileScanner(const RuleSet& rules) : rules_(rules), matcher_(rules) {}

  FileReport scan(const FoundFile& file);
  FileReport scan(const FoundFile& file, const binary::Bytes& bytes);

 private:
  class Reading;

  const RuleSet& rules_;
  Matcher matcher_;
  std::string buffer_;
};

}  // namespace hipguide
