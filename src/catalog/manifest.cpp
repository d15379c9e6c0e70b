#include <re2/re2.h>

#include "catalog/case.hpp"
#include "catalog/steps.hpp"
#include "support/files.hpp"
#include "support/toml_table.hpp"

namespace hipguide {
namespace {

constexpr int manifest_format = 1;

void check_format(const TomlTable& manifest) {
  const std::optional<int64_t> format = manifest.integer("format");
  if (!format) manifest.fail("format", "missing key 'format'; start the file with: format = 1");
  if (*format == manifest_format) return;
  manifest.fail("format", "format " + std::to_string(*format) +
                              " is unknown to this hipguide, which reads format " +
                              std::to_string(manifest_format));
}

std::string one_line(const TomlTable& table, const std::string& key) {
  std::string value = trim(table.required_string(key));
  if (contains(value, "\n")) table.fail(key, "'" + key + "' must be one line");
  return value;
}

Reference parse_reference(const TomlTable& table) {
  table.allow_only({"url", "title", "quotes"});
  Reference reference{one_line(table, "url"), one_line(table, "title"),
                      table.strings("quotes").value_or(Strings{})};
  static const RE2 web_address(R"(https?://[^\s<>"]+)");
  if (!RE2::FullMatch(reference.url, web_address)) {
    table.fail("url", "'url' must be an http or https address");
  }
  return reference;
}

Needs parse_needs(const TomlTable& table) {
  table.allow_only({"headers", "programs", "python"});
  const auto list = [&](const char* key) { return table.strings(key).value_or(Strings{}); };
  return {list("headers"), list("programs"), list("python")};
}

void read_summary(const TomlTable& manifest, Case& entry) {
  // A later format's new keys should be blamed on the format, and a misspelt 'format' on itself.
  if (manifest.has("format")) check_format(manifest);
  manifest.allow_only({"format", "title", "cause", "fix", "signatures", "signature", "tell_apart",
                       "needs", "source", "step", "every_step", "scan"});
  check_format(manifest);
  entry.title = one_line(manifest, "title");
  entry.cause = one_line(manifest, "cause");
  entry.fix = one_line(manifest, "fix");
  entry.signatures = parse_signatures(manifest);
  if (manifest.has("tell_apart")) entry.tell_apart = one_line(manifest, "tell_apart");
  entry.scan_rules = parse_scan_rules(manifest);
  if (const auto needs = manifest.table("needs")) entry.needs = parse_needs(*needs);
  for (const TomlTable& table : manifest.tables("source")) {
    entry.references.push_back(parse_reference(table));
  }
}

}  // namespace

std::string Case::url() const {
  std::string site = environment_variable("HIPGUIDE_SITE_URL");
  if (!site.empty() && !site.ends_with('/')) site += '/';
  return site + folder() + "/index.html";
}

bool is_slug(const std::string& text) {
  static const RE2 slug("[a-z0-9]+(-[a-z0-9]+)*");
  constexpr size_t longest = 80;
  return text.size() <= longest && RE2::FullMatch(text, slug);
}

void parse_summary(const std::string& text, Case& entry) {
  read_summary(TomlTable::parse(text, entry.manifest()), entry);
}

void parse_manifest(const std::string& text, Case& entry) {
  const TomlTable manifest = TomlTable::parse(text, entry.manifest());
  read_summary(manifest, entry);
  check_patterns(manifest, entry.signatures);
  entry.steps = parse_steps(manifest, entry);

  bool runs_here = !entry.steps.empty();
  for (const Step& step : entry.steps) runs_here &= step.hardware.empty();
  if (!runs_here && entry.references.empty()) {
    manifest.fail("step", "a case with no [[step]], or one marked 'hardware', needs a [[source]]");
  }
}

}  // namespace hipguide
