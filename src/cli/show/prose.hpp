// A page's MyST Markdown, as text for a terminal.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "catalog/case.hpp"

struct cmark_node;

namespace hipguide {

class Prose {
 public:
  // `cases` gives {case} links their titles. Both arguments must outlive this.
  Prose(const Case& entry, const std::vector<Case>& cases, size_t width)
      : entry_(entry), cases_(cases), width_(width) {}

  // The text under each `## Heading`, by heading.
  std::map<std::string, std::string> sections(const std::string& markdown) const;

  // Fills lines. The first starts with `lead`, and the others with as many spaces.
  std::string wrapped(const std::string& text, const std::string& lead = "") const;

 private:
  std::string blocks(cmark_node* parent) const;
  std::string block(cmark_node* node) const;
  std::string list(cmark_node* node) const;
  std::string fenced(const std::string& info, const std::string& body) const;
  std::string table(cmark_node* node) const;
  std::string inline_text(cmark_node* parent) const;
  std::string inline_text(const std::string& markdown) const;
  std::string role(const std::string& name, const std::string& content) const;

  const Case& entry_;
  const std::vector<Case>& cases_;
  size_t width_;
};

std::string indented(const std::string& text);

}  // namespace hipguide
