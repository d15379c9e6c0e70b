#include "scan/notebook.hpp"

#include <re2/re2.h>

#include <cctype>
#include <map>

#include "scan/cuda_text.hpp"
#include "scan/language.hpp"
#include "support/stream.hpp"

namespace hipguide {
namespace {

// Finds the cells' strings in the JSON, since a parser would not say where they were.
class CellReader {
 public:
  CellReader(std::string_view json, Notebook& notebook) : json_(json), notebook_(notebook) {}

  // Returns the language of the notebook's kernel.
  Language run() {
    for (; at_ < json_.size(); ++at_) {
      const char letter = json_[at_];
      if (letter == '"') {
        read_string();
      } else if (letter == '{' || letter == '[') {
        open(letter);
      } else if (letter == '}' || letter == ']') {
        close(letter);
      } else if (std::isalnum(static_cast<uint8_t>(letter)) == 0 &&
                 !contains(" \t\n,:+-.", {&letter, 1})) {
        fail();
      }
    }
    if (!levels_.empty()) throw Damage("its JSON is cut short");
    if (!has_cells_) throw Damage("it is not a notebook: it has no cells");
    return language_;
  }

 private:
  struct Level {
    char closer;
    std::string_view key;  // The latest.
  };

  [[noreturn]] void fail() const {
    const auto line = std::ranges::count(json_.substr(0, at_), '\n') + 1;
    throw Damage("its JSON is malformed at line " + std::to_string(line));
  }

  void open(char opener) {
    constexpr size_t deepest_nesting = 1000;
    if (levels_.size() == deepest_nesting) fail();
    // Format 3 keeps the cells in worksheets.
    const bool in_worksheet = levels_.size() == 3 && levels_[0].key == "worksheets";
    if (opener == '[' && (levels_.size() == 1 || in_worksheet) && levels_.back().key == "cells") {
      has_cells_ = true;
      cell_depth_ = levels_.size() + 2;
    }
    levels_.push_back({opener == '{' ? '}' : ']'});
  }

  void close(char closer) {
    if (levels_.empty() || levels_.back().closer != closer) fail();
    if (levels_.size() == cell_depth_) end_cell();
    if (levels_.size() + 1 == cell_depth_) cell_depth_ = 0;
    levels_.pop_back();
  }

  void read_string() {
    const size_t begin = at_ + 1;
    for (at_ = begin; at_ < json_.size() && json_[at_] != '"'; at_ += json_[at_] == '\\' ? 2 : 1) {
      if (json_[at_] == '\n') fail();
    }
    if (levels_.empty()) fail();
    if (at_ >= json_.size()) return;
    const std::string_view text = json_.substr(begin, at_ - begin);
    const size_t next = json_.find_first_not_of(" \t\n", at_ + 1);
    if (next != std::string_view::npos && json_[next] == ':') {
      levels_.back().key = text;
    } else if (cell_depth_ != 0 && levels_.size() >= cell_depth_) {
      const std::string_view key = levels_[cell_depth_ - 1].key;
      if (key == "source" || key == "input") source_.push_back(text);
      if (key == "cell_type") is_code_ = text == "code";
    } else if (levels_.size() == 3 && levels_[1].key == "kernelspec" &&
               levels_[2].key == "language") {
      if (text == "bash") language_ = Language::shell;
      if (text.starts_with("C++") || text.starts_with("c++")) language_ = Language::cpp;
    }
  }

  void end_cell() {
    ++cells_;
    MappedText& code = notebook_.code;
    if (is_code_) {
      notebook_.cells.push_back({cells_, static_cast<uint32_t>(code.text.size())});
      for (const std::string_view text : source_) code.unescape(text, text.data() - json_.data());
      code.insert("\n", at_);
    }
    source_.clear();
    is_code_ = true;
  }

  std::string_view json_;
  Notebook& notebook_;
  size_t at_ = 0;
  std::vector<Level> levels_;
  size_t cell_depth_ = 0;
  bool has_cells_ = false;
  uint32_t cells_ = 0;
  bool is_code_ = true;
  std::vector<std::string_view> source_;
  Language language_ = Language::python;
};

// Sorts the cells' lines by language, as IPython's magics do.
class CellSorter {
 public:
  CellSorter(Notebook& notebook, Language kernel)
      : notebook_(notebook), code_(notebook.code.text), kernel_(kernel) {}

  // `cell` ends with a newline.
  void add(std::string_view cell) {
    static const RE2 magic(R"(\s*%%(\w+|!)(.*)\n)", RE2::Latin1);
    static const RE2 last_word(R"(([^\s"']+)["']?\s*$)", RE2::Latin1);
    re2::StringPiece rest(cell.data(), cell.size());
    std::string name;
    std::string arguments;
    // Others, such as %%time and %%capture, run the rest as a cell.
    for (bool first = true; RE2::Consume(&rest, magic, &name, &arguments); first = false) {
      const std::string_view body(rest.data(), rest.size());
      const auto is = [&](std::string_view names) { return contains(names, " " + name + " "); };
      if (is(" markdown html HTML latex javascript js svg sql ")) return;
      if (is(" bash sh sx system shell ! ") || (is(" script ") && contains(arguments, "sh"))) {
        append(shared_part("!", Language::shell), body);
        return;
      }
      if (is(" writefile file ")) {
        std::string file;
        RE2::PartialMatch(arguments, last_word, &file);
        add_file(file, contains(arguments, " -a ") || contains(arguments, " --append "), body);
        return;
      }
      if (name.starts_with("cuda") || is(" cu nvcc hip cpp c ") ||
          (first && starts_as_cuda(body))) {
        append(new_part(Language::cpp), body);
        return;
      }
    }
    const std::string_view body(rest.data(), rest.size());
    kernel_ == Language::python ? add_python(body) : append(shared_part("", kernel_), body);
  }

 private:
  // And not as Python that has CUDA in a string.
  static bool starts_as_cuda(std::string_view body) {
    return is_cuda_source(body.substr(0, std::min(body.find("\"\"\""), body.find('\''))));
  }

  void add_file(const std::string& file, bool appends, std::string_view body) {
    std::optional<Language> language = language_of_name(file);
    if (!language) language = language_of_shebang(body);
    if (!language && !is_never_code(file) && is_cuda_source(body)) language = Language::cpp;
    if (!language) return;
    if (!appends) shared_.erase("file " + file);
    append(shared_part("file " + file, *language), body);
  }

  void add_python(std::string_view body) {
    static const RE2 command(R"([ \t]*(?:\w+\s*=\s*)?(?:!!?|%(?:sx|system|set_env|env)\s)()[^=])"
                             R"(|[ \t]*%()(?:pip|conda|mamba|uv)\s)",
                             RE2::Latin1);
    bool in_string = false;
    bool continued = false;
    while (!body.empty()) {
      std::string_view line = body.substr(0, body.find('\n') + 1);
      body.remove_prefix(line.size());
      std::array<re2::StringPiece, 3> found;
      if (!continued && !in_string && line.find_first_of("!%") != std::string_view::npos &&
          command.Match({line.data(), line.size()}, 0, line.size(), RE2::ANCHOR_START, found.data(),
                        found.size())) {
        line.remove_prefix(found[found[1].data() != nullptr ? 1 : 2].data() - line.data());
        continued = true;
      }
      if (continued) {
        append(shared_part("!", Language::shell), line);
        continued = line.ends_with("\\\n");
        continue;
      }
      append(shared_part("", Language::python), line);
      for (const std::string_view quote : {"\"\"\"", "'''"}) {
        for (size_t at = 0; (at = line.find(quote, at)) != std::string_view::npos; at += 3) {
          in_string = !in_string;
        }
      }
    }
  }

  size_t new_part(Language language) {
    notebook_.parts.push_back({.language = language});
    return notebook_.parts.size() - 1;
  }

  size_t shared_part(const std::string& name, Language language) {
    const auto [known, is_new] = shared_.try_emplace(name, notebook_.parts.size());
    return is_new ? new_part(language) : known->second;
  }

  void append(size_t part, std::string_view lines) {
    notebook_.parts[part].code.copy(lines, lines.data() - code_.data());
  }

  Notebook& notebook_;
  std::string_view code_;
  Language kernel_;
  std::map<std::string, size_t> shared_;
};

}  // namespace

Notebook read_notebook(std::string_view json) {
  Notebook notebook;
  const Language kernel = CellReader(json, notebook).run();
  const std::string_view code = notebook.code.text;
  CellSorter sorter(notebook, kernel);
  for (size_t at = 0; at < notebook.cells.size(); ++at) {
    const size_t end = at + 1 < notebook.cells.size() ? notebook.cells[at + 1].begin : code.size();
    sorter.add(code.substr(0, end).substr(notebook.cells[at].begin));
  }
  return notebook;
}

}  // namespace hipguide
