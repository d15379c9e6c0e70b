#include "catalog/components.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "catalog/alternatives.hpp"
#include "catalog/case.hpp"

namespace hipguide {
namespace {

const Strings groups{"frameworks", "training", "kernels", "serving", "libraries", "tools"};

std::string optional_line(const TomlTable& table, const std::string& key) {
  return table.has(key) ? one_line(table, key) : "";
}

// Not trimmed: a blank at its edge is part of a pattern.
std::string optional_pattern(const TomlTable& table, const std::string& key) {
  return table.string(key).value_or("");
}

Strings list_of(const TomlTable& table, const std::string& key) {
  return table.strings(key).value_or(Strings{});
}

size_t choice_of(const TomlTable& table, const std::string& key, const Strings& choices) {
  const auto found = std::ranges::find(choices, one_line(table, key));
  if (found == choices.end()) table.fail(key, "'" + key + "' is one of " + join(choices, ", "));
  return found - choices.begin();
}

Portability verdict_of(const TomlTable& table) {
  return static_cast<Portability>(
      choice_of(table, "verdict", {portability_names.begin(), portability_names.end()}));
}

std::string usual_fix(const Component& component) {
  if (component.verdict == Portability::no_port) return component.instead;
  if (component.verdict != Portability::rocm_build) return component.summary;
  return "Install the ROCm build: `" + join(split_lines(component.install), " && ") + "`";
}

ComponentPackage parse_package(const TomlTable& table, const Component& component) {
  table.allow_only({"distributions", "imports", "images", "verdict", "fix", "rocm_mark",
                    "cuda_mark", "unchecked"});
  ComponentPackage package{.distributions = list_of(table, "distributions"),
                           .imports = list_of(table, "imports"),
                           .images = list_of(table, "images"),
                           .verdict = table.has("verdict") ? verdict_of(table) : component.verdict,
                           .fix = table.has("fix") ? one_line(table, "fix") : usual_fix(component),
                           .rocm_mark = optional_pattern(table, "rocm_mark"),
                           .cuda_mark = optional_pattern(table, "cuda_mark"),
                           .line = table.line(),
                           .unchecked = table.boolean("unchecked").value_or(false)};
  if (package.distributions.empty() && package.imports.empty() && package.images.empty()) {
    table.fail(table.line(), "a [[package]] needs 'distributions', 'imports' or 'images'");
  }
  if (package.verdict != component.verdict && !table.has("fix")) {
    table.fail("verdict", "a package with a verdict of its own needs a 'fix'");
  }
  for (const std::string& name : package.distributions) {
    if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-*") == name.npos) continue;
    table.fail("distributions", "write '" + name + "' in lower case, with hyphens");
  }
  return package;
}

ComponentMessage parse_known_message(const TomlTable& table, const std::string& file) {
  table.allow_only({"pattern", "example", "url", "cause", "fix", "rank", "with", "unless",
                    "needs_rocm", "on_tie", "tell_apart", "about", "catch_all"});
  const bool is_any_refusal = table.has("about") && !table.has("pattern");
  ComponentMessage message{.signature = with_conditions(
                               {.pattern = is_any_refusal ? "" : table.required_string("pattern"),
                                .tell_apart = optional_line(table, "tell_apart"),
                                .order = tie_order(table),
                                .file = file,
                                .line = table.line_of(is_any_refusal ? "about" : "pattern")},
                               table),
                           .example = one_line(table, "example"),
                           .url = one_line(table, "url"),
                           .cause = one_line(table, "cause"),
                           .fix = one_line(table, "fix"),
                           .about = optional_pattern(table, "about"),
                           .catch_all = table.boolean("catch_all").value_or(false)};
  if (message.catch_all && table.has("rank")) table.fail("rank", "a catch-all has no 'rank'");
  if (!message.url.starts_with("https://") ||
      message.url.find_first_of(" <>\"") != std::string::npos) {
    table.fail("url", "'url' must be the https address of the example");
  }
  return message;
}

void parse_advice(const TomlTable& table, Component& component) {
  component.install = table.has("install") ? trim(table.required_string("install")) : "";
  component.instead = optional_line(table, "instead");
  if (component.verdict == Portability::no_port) {
    if (component.instead.empty()) table.fail("verdict", "say what to use in 'instead'");
  } else if (component.install.empty() || !table.has("prove")) {
    table.fail("verdict", "a component that runs on ROCm needs 'install' and 'prove'");
  }
  if (table.has("prove") || table.has("proof")) {
    component.prove = one_line(table, "prove");
    component.proof = one_line(table, "proof");
  }
}

void parse_log_tables(const TomlTable& table, Component& component) {
  for (const TomlTable& trace : table.tables("trace")) {
    trace.allow_only({"pattern", "example", "any_error"});
    component.traces.push_back({trace.required_string("pattern"), one_line(trace, "example"),
                                trace.line_of("pattern"),
                                trace.boolean("any_error").value_or(false)});
  }
  for (const TomlTable& way : table.tables("switch")) {
    way.allow_only({"fix", "when"});
    component.switches.push_back(
        {one_line(way, "fix"), optional_pattern(way, "when"), way.line_of("when")});
  }
  for (const TomlTable& message : table.tables("message")) {
    component.messages.push_back(parse_known_message(message, component.file()));
  }
  component.examples = parse_examples(table);
}

}  // namespace

Signature ComponentMessage::line_signature() const {
  // The errors that code raises on purpose. A missing key or file is a slip, whatever it names.
  constexpr const char* refusal = "(?:Runtime|Value|Assertion|NotImplemented)Error[:(]";
  Signature line = signature;
  if (about.empty()) return line;
  // In a refusal, a word in a path is only a name that the user chose.
  line.pattern =
      line.pattern.empty() ? std::string(refusal) + "(?:.* )?[^ /]*" : "(?:" + line.pattern + ").*";
  line.pattern += "(?:" + about + ")";
  return line;
}

Component parse_component(const std::string& id, const std::string& text) {
  Component component{.id = id};
  const TomlTable table = TomlTable::parse(text, component.file());
  table.allow_only({"name",    "group",   "on_nvidia", "on_rocm", "verdict", "summary",
                    "version", "dated",   "rocm10",    "install", "instead", "prove",
                    "proof",   "notes",   "cases",     "see",     "package", "trace",
                    "switch",  "message", "examples",  "source"});
  component.name = one_line(table, "name");
  component.group = groups.at(choice_of(table, "group", groups));
  if (table.has("on_nvidia") || table.has("on_rocm")) {
    component.on_nvidia = one_line(table, "on_nvidia");
    component.on_rocm = one_line(table, "on_rocm");
  }
  component.verdict = verdict_of(table);
  component.summary = one_line(table, "summary");
  component.version = one_line(table, "version");
  component.dated = optional_line(table, "dated");
  static const RE2 month(R"(\d{4}-(0[1-9]|1[0-2]))");
  if (table.has("dated") && !RE2::FullMatch(component.dated, month)) {
    table.fail("dated", "'dated' must be the month of that version, as \"2026-12\"");
  }
  component.rocm10 = one_line(table, "rocm10");
  parse_advice(table, component);
  component.notes = list_of(table, "notes");
  component.cases = list_of(table, "cases");
  component.cases_line = table.line_of("cases");
  component.see = list_of(table, "see");
  component.see_line = table.line_of("see");
  for (const TomlTable& package : table.tables("package")) {
    component.packages.push_back(parse_package(package, component));
  }
  parse_log_tables(table, component);
  component.references = parse_references(table);
  if (component.references.empty()) table.fail("source", "a component needs a [[source]]");
  return component;
}

std::string in_words(Portability verdict) {
  static constexpr std::array words{"works as it is", "works in part", "has a ROCm build",
                                    "has no port"};
  return words.at(static_cast<size_t>(verdict));
}

std::string in_words(const ComponentPackage& package) {
  return package.unchecked ? "needs a ROCm build, and may have none" : in_words(package.verdict);
}

std::string Component::url() const {
  std::string site = environment_variable("HIPGUIDE_SITE_URL");
  if (!site.empty() && !site.ends_with('/')) site += '/';
  return site + components_folder + id + ".html";
}

std::vector<Component> read_components(const fs::path& root) {
  if (!fs::is_directory(root / components_folder)) return {};
  std::set<std::string> ids;
  for (const auto& entry : fs::directory_iterator(root / components_folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(".") || name.ends_with("~")) continue;
    if (!name.ends_with(".toml") || !is_slug(entry.path().stem())) {
      refuse_at(
          components_folder + name, 1,
          "this folder holds only ID.toml, named with lower-case letters, digits and hyphens");
    }
    ids.insert(entry.path().stem());
  }
  std::vector<Component> components;
  components.reserve(ids.size());
  for (const std::string& id : ids) {
    components.push_back(parse_component(id, read_text(root / components_folder / (id + ".toml"))));
  }
  return components;
}

}  // namespace hipguide
