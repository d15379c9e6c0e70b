#include "doctor/report.hpp"

#include <algorithm>
#include <format>

#include "support/invocation.hpp"
#include "support/redact.hpp"

namespace hipguide::doctor {
namespace {

constexpr const char* staged_note = "This machine is staged by hipguide sim; it is not hardware.";

std::string heading(Layer layer) {
  return std::format("{}. {}", static_cast<int>(layer) + 1, name_of(layer));
}

std::string conclusion(const Report& report) {
  if (const Check* broken = report.first(Status::fail)) {
    return std::format("fail: the first broken layer is {} ({}), and the fault is in the {}.",
                       heading(broken->layer), broken->name, name_of(broken->finding.remedy.fault));
  }
  const auto warnings = std::ranges::count(report.checks, Status::warn,
                                           [](const Check& check) { return check.finding.status; });
  return warnings == 0 ? "ok: every check passed."
                       : "warn: nothing is broken, with " + counted(warnings, "warning") + ".";
}

std::string text_of(const Check& check) {
  const auto& [status, detail, remedy] = check.finding;
  std::string text = std::format("  {:<8}{}: {}\n", name_of(status), check.name, detail);
  if (status == Status::ok) return text;
  if (!remedy.fix.empty()) {
    text += std::format("          fix ({}): {}\n", name_of(remedy.fault), remedy.fix);
  }
  return remedy.id.empty() ? text
                           : text + "          page: " + command_for("show " + remedy.id) + "\n";
}

std::string text_of(const Report& report, Layer layer, bool findings_only) {
  std::string text;
  Strings blocked;
  for (const Check& check : report.checks) {
    if (check.layer != layer) continue;
    if (check.finding.status == Status::blocked) {
      blocked.push_back(check.name);
    } else if (!findings_only || check.finding.status != Status::ok) {
      text += text_of(check);
    }
  }
  if (!findings_only && !blocked.empty()) text += "  blocked " + join(blocked, ", ") + "\n";
  return text.empty() ? "" : heading(layer) + "\n" + text;
}

// In a code span nothing is markup, a link or a mention.
std::string cell(const std::string& text) {
  std::string fence = "`";
  while (contains(text, fence)) fence += '`';
  return text.empty() ? "" : join({fence, replace_all(text, "|", "\\|"), fence}, " ");
}

}  // namespace

const Check* Report::first(Status status) const {
  const auto found =
      std::ranges::find(checks, status, [](const Check& check) { return check.finding.status; });
  return found == checks.end() ? nullptr : &*found;
}

Status Report::verdict() const {
  if (first(Status::fail) != nullptr) return Status::fail;
  return first(Status::warn) != nullptr ? Status::warn : Status::ok;
}

std::string as_text(const Report& report, bool findings_only) {
  std::string text;
  if (report.staged && !findings_only) text += std::string(staged_note) + "\n";
  for (size_t layer = 0; layer < layer_names.size(); ++layer) {
    text += text_of(report, static_cast<Layer>(layer), findings_only);
  }
  if (!findings_only && !report.not_checked.empty()) {
    text += "Not checked: " + join(report.not_checked, "; ") + ".\n";
  }
  return text + conclusion(report) + "\n";
}

std::string as_markdown(const Report& report) {
  Redactor redact(report.node);
  for (const Check& check : report.checks) redact.learn(check.finding.detail);
  std::string text = "## hipguide doctor\n\n" + conclusion(report) + "\n\n";
  if (report.staged) text += std::string(staged_note) + "\n\n";
  if (!report.not_checked.empty())
    text += "Not checked: " + join(report.not_checked, "; ") + ".\n\n";
  text += "| Fact | Value |\n| --- | --- |\n";
  for (const auto& [name, value] : report.facts) {
    text += std::format("| {} | {} |\n", name, cell(redact(value)));
  }
  text += "\n| Layer | Check | Status | Detail | Fix | Case |\n|" + join(Strings(6, " --- |"), "") +
          "\n";
  for (const auto& [layer, name, finding] : report.checks) {
    text += std::format("| {} | {} | {} | {} | {} | {} |\n", heading(layer), name,
                        name_of(finding.status), cell(redact(finding.detail)),
                        cell(redact(finding.remedy.fix)), finding.remedy.id);
  }
  return text;
}

std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string listed(Strings names, size_t most) {
  const size_t rest = names.size() - std::min(names.size(), most);
  names.resize(names.size() - rest);
  return join(names, ", ") + (rest == 0 ? "" : " and " + std::to_string(rest) + " more");
}

std::string printable(std::string_view text, size_t most) {
  std::string line = trim(replace_all(replace_all(plain_text(text), "\n", " "), "\t", " "));
  if (line.size() <= most) return line;
  // At a space: a part of a name or a secret would get past redaction.
  const size_t space = line.rfind(' ', most);
  return line.substr(0, space == std::string::npos ? 0 : space) + " ...";
}

}  // namespace hipguide::doctor
