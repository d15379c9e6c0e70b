#include "scan/install_commands.hpp"

#include <algorithm>

namespace hipguide {
namespace {

constexpr size_t longest_array = 4096;

}  // namespace

void ShellInstalls::read_assignment(Piece line) {
  static const RE2 assignment(R"re(^\s*(?:(?:ARG|ENV|export|local|readonly)\s+)?(\w+)=)re"
                              R"re((?:"?\$\{\w+:-([^}"]*)|"([^"]*)"|'([^']*)'|(\S*)))re",
                              RE2::Latin1);
  static const RE2 array(R"(^\s*(?:local\s+)?(\w+)=\()", RE2::Latin1);
  std::string name;
  if (Piece rest = line; RE2::Consume(&rest, array, &name)) {
    const Piece items =
        Piece(text_.data(), text_.size()).substr(rest.data() - text_.data(), longest_array);
    variables_[name] = items.substr(0, items.find(')'));
    return;
  }
  Piece fallback, one, other, bare;
  if (!RE2::PartialMatch(line, assignment, &name, &fallback, &one, &other, &bare)) return;
  variables_[name] = std::max({fallback, one, other, bare});  // At most one is not empty.
  static const RE2 exports(R"(^\s*export\s)");
  if (has(line, exports)) exported_.insert(name);
}

// A word of an install. What a variable holds is reported where it is set, and only once.
void ShellInstalls::add_argument(Piece text, Piece command, bool clones) {
  static const RE2 variable(R"(^(?:git\+)?\$\{?(\w+)\}?(?:$|@|==|\.git|\[[@*]))", RE2::Latin1);
  static const RE2 word(R"(#.*|([^\s"']+))", RE2::Latin1);
  const auto add_word = [&](Piece one, Piece context) {
    if (!clones || contains({one.data(), one.size()}, "github.com"))
      declared_.add_requirement(one, context);
  };
  std::string name;
  if (!RE2::PartialMatch(text, variable, &name)) return add_word(text, command);
  const auto known = variables_.extract(name);
  if (known.empty()) return;
  Piece value = known.mapped();
  const Piece context = asks_for_no_cuda(value) ? value : command;
  for (Piece one; RE2::FindAndConsume(&value, word, &one);) {
    if (!one.empty()) add_word(one, context);
  }
}

// The words of `pip install` and its like, which may go on after a backslash.
void ShellInstalls::read_command(Piece line) {
  static const RE2 install(
      R"(\b((?:pip[\d.]*|PIP\}?|conda|mamba|micromamba|mim)\s+(?:-\S+\s+)*(?:install|wheel))"
      R"(|(?i:pip_install)\}?|(?:uv|poetry|pdm|pixi) add|git clone)\s)",
      RE2::Latin1);
  static const RE2 word(R"re(\s*(?:"([^"]*)"|'([^']*)'|([^\s;&|]+)))re", RE2::Latin1);
  static const RE2 speaks(R"(^\s*(?:echo|printf)\b)");
  static const RE2 takes_value(
      "-[rcnt]|--(?:name|prefix|target|no-binary|only-binary|no-install-package|extra)");
  if (!has(line, install) || has(line, speaks) || line.data() < command_end_) return;
  size_t end = line.data() + line.size() - text_.data();
  // Docker drops a line of comment from the middle of a command.
  static const RE2 comment(R"(^\s*#)");
  for (bool skipped = false; end < text_.size() && (skipped || text_[end - 1] == '\\');) {
    const size_t start = end + 1;
    end = std::min(text_.find('\n', start), text_.size());
    skipped = is_docker_ && has({text_.data() + start, end - start}, comment);
  }
  command_end_ = text_.data() + end;
  const size_t begin = line.data() - text_.data();
  Piece rest(&text_[begin], end - begin);
  for (Piece verb; RE2::FindAndConsume(&rest, install, &verb);) {
    const bool clones = verb == "git clone";
    const std::string_view left(rest.data(), rest.size());
    const Piece command = rest.substr(0, left.find("&&"));
    bool is_value = false;
    for (Piece one, other, bare; RE2::Consume(&rest, word, &one, &other, &bare);) {
      const Piece text = !one.empty() ? one : !other.empty() ? other : bare;
      if (text.empty()) continue;
      if (text[0] == '#') {
        rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
        continue;
      }
      if (!is_value) add_argument(text, command, clones);
      is_value = RE2::FullMatch(text, takes_value);
    }
  }
}

void ShellInstalls::finish() {
  static const RE2 repository(R"((?:git\+)?https://github\.com/[\w-]+/[\w.-]+(?:@\S+)?)",
                              RE2::Latin1);
  for (const auto& [name, value] : variables_) {
    if (!exported_.contains(name) || !RE2::FullMatch(value, repository)) continue;
    declared_.add_requirement(value, value);
  }
}

void read_python_installs(std::string_view source, Declared& declared) {
  if (!contains(source, "pip") && !contains(source, "# /// script")) return;
  static const RE2 list(
      R"(((?:pip_install\(|["']pip3?["'],\s*["']install["'],|\n# dependencies = \[)))"
      R"(((?:"[^"\n]*"|'[^'\n]*'|[^"')\]])*))",
      RE2::Latin1);
  static const RE2 quoted(R"re(#[^"'\n]*\n|(=\s*)?["']([^"'\n]+)["'])re", RE2::Latin1);
  Piece rest(source.data(), source.size());
  for (Piece start, arguments; RE2::FindAndConsume(&rest, list, &start, &arguments);) {
    Piece left = arguments;
    for (Piece keyword, text; RE2::FindAndConsume(&left, quoted, &keyword, &text);) {
      if (keyword.empty() && !text.empty()) declared.add_listed(text, arguments);
    }
  }
  static const RE2 command(
      R"(\b(?:run|run_commands|system|call|check_call)\(\s*f?["'])"
      R"((?:(?:python3?|\{[\w.]+\}) -m |uv )?pip3? install ([^"'\n]*)["'][ \t]*[,)])",
      RE2::Latin1);
  static const RE2 word(R"((\S+))", RE2::Latin1);
  rest = {source.data(), source.size()};
  for (Piece arguments; RE2::FindAndConsume(&rest, command, &arguments);) {
    Piece left = arguments;
    for (Piece one; RE2::FindAndConsume(&left, word, &one);)
      declared.add_requirement(one, arguments);
  }
}

}  // namespace hipguide
