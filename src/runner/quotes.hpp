// What the pages quote from runs, with {seen}, {transcript} and the pictures.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "catalog/case.hpp"
#include "support/files.hpp"

namespace hipguide {

struct Quote {
  std::string value;    // Empty for a transcript or a picture.
  std::string step;     // Empty for any.
  std::string version;  // Such as "6", "7.2" or "nvidia". Empty for all.

  // Whether the value is there as whole tokens, as the site requires.
  bool is_in(const std::string& output) const;
};

class Quotes {
 public:
  explicit Quotes(const fs::path& root);

  // From any page.
  std::vector<Quote> of(const Case& entry) const;

 private:
  void read_page(const std::string& text, const std::string& own_case);

  std::multimap<std::string, Quote> by_case_;
};

}  // namespace hipguide
