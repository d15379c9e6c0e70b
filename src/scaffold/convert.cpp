#include "scaffold/convert.hpp"

#include <algorithm>

#include "scaffold/toml_text.hpp"

namespace hipguide {
namespace {

using Statements = std::vector<Statement>;

std::string comments_of(const Statement& statement) {
  const std::string above = trim(statement.above);
  return (above.empty() ? "" : above + "\n") + statement.comments;
}

std::string on_tie_text(const Signature& signature) {
  if (signature.order == 0) return "";
  return signature.order < 0 ? "on_tie = \"first\"\n" : "on_tie = \"last\"\n";
}

void rewrite(Statement& statement, const std::string& text) {
  statement.above += statement.comments;
  statement.text = text;
}

// Takes signatures out of the statements of a match.toml, and turns `order` into `on_tie`.
class SignatureEditor {
 public:
  SignatureEditor(const Case& entry, const std::set<size_t>& leaving, Conversion& conversion)
      : signatures_(entry.signatures), leaving_(leaving), comments_(conversion.comments) {}

  std::string edit(Statements statements) {
    const TomlTable match = TomlTable::parse(text_of(statements), "match.toml");
    short_count_ = match.lines_of_elements("signatures").size();
    const bool all_leave = !leaving_.empty() && leaving_.size() == signatures_.size();
    size_t next = short_count_;
    std::string tables;
    for (Statement& statement : statements) {
      if (statement.section == "signature") {
        if (statement.is_header) ++next;
        edit_table(statement, next - 1);
      } else if (statement.top_key() == "signatures") {
        edit_list(statement);
      } else if (statement.top_key() == "signature") {
        tables = unfold_inline_tables(statement, match);
      } else if (statement.top_key() == "tell_apart" && all_leave) {
        hand_over(statement, *leaving_.begin());
      }
    }
    statements.push_back({.text = tables});
    return text_of(statements);
  }

 private:
  void hand_over(Statement& statement, size_t index) {
    comments_[index] += comments_of(statement);
    statement = {};
  }

  void edit_table(Statement& statement, size_t index) {
    if (leaving_.contains(index)) {
      hand_over(statement, index);
    } else if (statement.key == "order") {
      rewrite(statement, on_tie_text(signatures_[index]));
    }
  }

  void edit_list(Statement& statement) {
    Strings kept;
    for (size_t index = 0; index < short_count_; ++index) {
      if (!leaving_.contains(index)) kept.push_back(signatures_[index].pattern);
    }
    if (kept.size() == short_count_) return;
    if (kept.empty()) {
      hand_over(statement, 0);
    } else {
      rewrite(statement, toml_list("signatures", kept));
    }
  }

  // `signature = [{...}]` that needs a change is written anew, as [[signature]] tables.
  std::string unfold_inline_tables(Statement& statement, const TomlTable& match) {
    const auto has_order = [](const TomlTable& table) { return table.has("order"); };
    if (leaving_.lower_bound(short_count_) == leaving_.end() &&
        std::ranges::none_of(match.tables("signature"), has_order)) {
      return "";
    }
    std::string tables;
    for (size_t index = short_count_; index < signatures_.size(); ++index) {
      if (leaving_.contains(index)) continue;
      const Signature& signature = signatures_[index];
      tables += "\n[[signature]]\npattern = " + toml_string(signature.pattern) + "\n" +
                conditions_text(signature) + on_tie_text(signature);
    }
    rewrite(statement, "");
    return tables;
  }

  const std::vector<Signature>& signatures_;
  const std::set<size_t>& leaving_;
  std::map<size_t, std::string>& comments_;
  size_t short_count_ = 0;
};

}  // namespace

std::string conditions_text(const Signature& signature) {
  std::string text;
  if (signature.rank != Rank::cause) text += "rank = \"" + name_of(signature.rank) + "\"\n";
  if (!signature.with.empty()) text += toml_list("with", signature.with);
  if (!signature.unless.empty()) text += toml_list("unless", signature.unless);
  if (signature.needs_rocm) text += "needs_rocm = true\n";
  return text;
}

Conversion convert(const CaseText& old, const Case& entry, const std::set<size_t>& leaving) {
  Conversion conversion{.text = old};
  Statements match;
  if (entry.format == 1) {
    Statements manifest;
    for (Statement& statement : split_statements(old.manifest)) {
      if (statement.top_key() == "format") {
        const std::string remark = statement.comments.empty() ? "\n" : " " + statement.comments;
        statement.text = "format = 2" + remark;
      }
      const bool moves = std::ranges::count(match_keys, statement.top_key()) != 0;
      (moves ? match : manifest).push_back(std::move(statement));
    }
    conversion.text.manifest = text_of(manifest);
  }
  if (match.empty()) match = split_statements(old.match);
  conversion.text.match = SignatureEditor(entry, leaving, conversion).edit(match);
  return conversion;
}

}  // namespace hipguide
