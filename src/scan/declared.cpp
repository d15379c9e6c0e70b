#include "scan/declared.hpp"

namespace hipguide {

bool is_for_another_system(Piece text) {
  static const RE2 other(R"(== *\\?.(?i:never|darwin|win32|windows|aarch64|arm64))", RE2::Latin1);
  static const RE2 alternative(R"((.+?)(?: or |$))", RE2::Latin1);
  if (!has(text, other)) return false;
  for (Piece one; RE2::Consume(&text, alternative, &one);) {
    if (!has(one, other)) return false;
  }
  return true;
}

bool asks_for_no_cuda(Piece text) {
  static const RE2 pattern(
      R"((?i)rocm|amd\.com|[+/\[](?:cpu|xpu|tpu)\b|\bcpuonly|index-url[ =]"?\$|)"
      R"(\btorch[_-](?:npu|musa|mlu)==)",
      RE2::Latin1);
  return has(text, pattern) || is_for_another_system(text);
}

void Declared::add(Mention::Kind kind, Piece place, std::string name, Piece context) {
  const bool handled = needs_no_cuda_ || asks_for_no_cuda(context);
  clues_.places.push_back({static_cast<uint32_t>(place.data() - text_.data()),
                           Mention{kind, std::move(name), handled}});
}

void Declared::add_requirement(Piece text, Piece context) {
  static const RE2 named(R"(^([A-Za-z][\w.-]*)\s*(?:$|[\[=<>~!;@\\"')]))", RE2::Latin1);
  static const RE2 wheel(R"((?:^|/)([A-Za-z]\w*)(?:-[\d$]|-?\*)[^/]*\.whl\b)", RE2::Latin1);
  static const RE2 repository(R"(github\.com[/:][\w-]+/([\w-]+))", RE2::Latin1);
  static const RE2 hump("([a-z])([A-Z][a-z])");
  Piece name;
  const bool is_wheel = text.find('@') == Piece::npos && RE2::PartialMatch(text, wheel, &name);
  if (!is_wheel && RE2::PartialMatch(text, repository, &name) && !has(text, named)) {
    std::string words(name.data(), name.size());
    if (words.starts_with("Transformer")) RE2::GlobalReplace(&words, hump, "\\1-\\2");
    // Alone, that name is conda's.
    if (contains({text.data(), text.size()}, "state-spaces/mamba")) words = "mamba-ssm";
    add(Mention::Kind::distribution, name, words, context);
  } else if (is_wheel || RE2::PartialMatch(text, named, &name)) {
    add(Mention::Kind::distribution, name, {name.data(), name.size()}, context);
  }
}

void Declared::add_listed(Piece text, Piece context) {
  static const RE2 bounded(R"(^[^;]*(?:==|~=|<|@)|^[\w.-]+\s*=|\[)", RE2::Latin1);
  const size_t before = clues_.places.size();
  add_requirement(text, context);
  if (clues_.places.size() > before) clues_.places.back().mention->any_build = !has(text, bounded);
}

}  // namespace hipguide
