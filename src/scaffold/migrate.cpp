#include "scaffold/migrate.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <tuple>

#include "catalog/catalog.hpp"
#include "scaffold/convert.hpp"
#include "scaffold/toml_text.hpp"
#include "support/error.hpp"

namespace hipguide {
namespace {

// In the order of writing: if that is cut short, every signature is still in some file. An empty
// text removes the file.
using Writes = std::vector<std::pair<fs::path, std::string>>;

struct Stored {
  CaseText text;
  Case entry;
  std::set<size_t> leaving;  // The signatures that move to a message.
  Conversion converted;
};

// A signature on its way to a message.
struct Mover {
  Stored* owner;
  size_t index;

  const Signature& signature() const { return owner->entry.signatures[index]; }
};

Stored read_stored(const fs::path& folder) {
  Stored stored{.text = read_case_text("", folder),
                .entry = {.id = folder.parent_path().filename() / folder.filename()}};
  stored.entry.files = read_own_files("", folder);
  parse_manifest(stored.text, stored.entry);
  return stored;
}

std::string meaning_of(const Signature& signature) {
  return pattern_key(signature.pattern) + "\n" + conditions_text(signature);
}

// All that a case says, apart from where it says it.
auto meaning_of(Case entry, const std::vector<Message>& messages) {
  add_causes(messages, entry);
  std::set<std::string> signatures;
  for (const Signature& signature : entry.signatures) signatures.insert(meaning_of(signature));
  for (Step& step : entry.steps) {
    step.line = 0;
    for (Expectation& expected : step.expectations) expected.line = 0;
  }
  for (ScanRule& rule : entry.scan_rules) {
    rule.line = 0;
    for (ScanForm& form : rule.forms) form.line = 0;
  }
  return std::tuple(entry.title, entry.cause, entry.fix, entry.references, entry.needs, entry.steps,
                    entry.scan_rules, signatures);
}

std::string cause_text(const Mover& mover, const Message& message) {
  const Signature& signature = mover.signature();
  std::string text = "\n" + mover.owner->converted.comments[mover.index] +
                     "[[cause]]\ncase = " + toml_string(mover.owner->entry.id) + "\n" +
                     conditions_text(signature);
  if (signature.tell_apart.empty() || signature.tell_apart == message.shared.tell_apart)
    return text;
  return text + "tell_apart = " + toml_string(signature.tell_apart) + "\n";
}

std::string example_text(const std::vector<Mover>& movers) {
  for (const Mover& mover : movers) {
    for (const std::string& line : known_lines(mover.owner->entry)) {
      if (!RE2::PartialMatch(trim(line), mover.signature().pattern)) continue;
      return "example = " + toml_string(trim(line)) +
             "\nexample_from = " + toml_string(mover.owner->entry.id) + "\n";
    }
  }
  return "";
}

std::string new_message_text(const std::vector<Mover>& movers) {
  const Message message{.shared = movers.front().signature()};
  std::string text =
      "pattern = " + toml_string(message.shared.pattern) + "\n" + example_text(movers);
  if (const std::string& command = message.shared.tell_apart; !command.empty()) {
    text += "tell_apart = " + toml_string(command) + "\n";
  }
  for (const Mover& mover : movers) text += cause_text(mover, message);
  return text;
}

// Each new cause goes where `explain` has had it: before the listed ones, or after them.
std::string joined_text(const std::string& old, const Message& message,
                        const std::vector<Mover>& movers) {
  std::string before;
  std::string after;
  for (const Mover& mover : movers) {
    const auto is_listed = [&](const Cause& cause) {
      return cause.id == mover.owner->entry.id &&
             meaning_of(cause.signature) == meaning_of(mover.signature());
    };
    if (std::ranges::any_of(message.causes, is_listed)) continue;
    (mover.signature().order > 0 ? after : before) += cause_text(mover, message);
  }
  std::vector<Statement> statements = split_statements(old);
  statements.insert(std::ranges::find(statements, true, &Statement::is_header), {.text = before});
  return text_of(statements) + after;
}

// The words that start the pattern.
std::string name_for(std::string pattern) {
  constexpr size_t longest = 48;
  RE2::GlobalReplace(&pattern, R"((?:\\.|[^A-Za-z0-9])+)", " ");
  if (pattern.size() > longest) pattern.resize(std::min(longest, pattern.rfind(' ', longest)));
  std::string name = replace_all(trim(pattern), " ", "-");
  std::ranges::transform(name, name.begin(), [](char letter) { return std::tolower(letter); });
  return name.empty() ? "message" : name;
}

// The cases to convert under one folder of chapters, and the messages beside them.
class Migration {
 public:
  Migration(const fs::path& chapters, const std::vector<fs::path>& folders)
      : root_(chapters.parent_path()) {
    for (const fs::path& folder : folders) {
      Stored stored = read_stored(folder);
      cases_[stored.entry.id] = std::move(stored);
    }
    if (chapters.filename() != "snippets") return;
    messages_ = read_messages(root_);
    find_movers();
  }

  void plan(Writes& writes) {
    for (auto& [id, stored] : cases_) {
      stored.converted = convert(stored.text, stored.entry, stored.leaving);
    }
    std::vector<Message> messages = messages_;
    for (const auto& [key, movers] : movers_) plan_message(key, movers, messages, writes);
    for (const auto& [id, stored] : cases_) {
      if (stored.entry.format == current_format && stored.leaving.empty()) continue;
      const CaseText& old = stored.text;
      const CaseText& text = stored.converted.text;
      Case result{.id = id, .files = stored.entry.files};
      parse_manifest(text, result);
      if (meaning_of(result, messages) != meaning_of(stored.entry, messages_)) {
        throw InputError(old.folder + ": it would not be the same case, so nothing was changed");
      }
      if (text.match != old.match) {
        if (!old.match.empty() && !stored.entry.match_file.ends_with("/match.toml")) {
          throw InputError(old.folder +
                           "/match.toml: it would be overwritten by the rules in "
                           "case.toml; move it away, then run this again");
        }
        writes.emplace_back(old.folder + "/match.toml", text.match);
      }
      if (text.manifest != old.manifest)
        writes.emplace_back(old.folder + "/case.toml", text.manifest);
    }
  }

 private:
  void find_movers() {
    std::map<std::string, std::set<std::string>> users;
    for (const Case& entry : Catalog(root_).readable_manifests()) {
      if (entry.format == 1 && !cases_.contains(entry.id)) continue;
      for (const Signature& own : entry.signatures)
        users[pattern_key(own.pattern)].insert(entry.id);
    }
    const auto is_asked = [&](const std::string& id) { return cases_.contains(id); };
    std::erase_if(users, [&](const auto& use) {
      return std::ranges::none_of(use.second, is_asked) ||
             (use.second.size() == 1 && !message_with(use.first));
    });
    for (const auto& [key, ids] : users) {
      for (const std::string& id : ids) {
        if (!cases_.contains(id)) cases_[id] = read_stored(root_ / "snippets" / id);
        Stored& stored = cases_[id];
        for (size_t index = 0; index < stored.entry.signatures.size(); ++index) {
          if (pattern_key(stored.entry.signatures[index].pattern) != key) continue;
          stored.leaving.insert(index);
          movers_[key].push_back({&stored, index});
        }
      }
      std::ranges::stable_sort(movers_[key], {}, [](const Mover& mover) {
        return std::pair(mover.signature().rank, mover.signature().order);
      });
    }
  }

  std::optional<size_t> message_with(const std::string& key) const {
    for (size_t index = 0; index < messages_.size(); ++index) {
      if (pattern_key(messages_[index].shared.pattern) == key) return index;
    }
    return std::nullopt;
  }

  void plan_message(const std::string& key, const std::vector<Mover>& movers,
                    std::vector<Message>& messages, Writes& writes) const {
    if (const std::optional<size_t> index = message_with(key)) {
      const std::string& file = messages_[*index].shared.file;
      const std::string old = read_text(root_ / file);
      const std::string text = joined_text(old, messages_[*index], movers);
      messages[*index] = parse_message(text, file);
      if (text != old) writes.emplace_back(root_ / file, text);
      return;
    }
    const std::string stem = messages_folder + name_for(movers.front().signature().pattern);
    std::string file = stem + ".toml";
    const auto is_taken = [&](const Message& other) { return other.shared.file == file; };
    for (int number = 2; std::ranges::any_of(messages, is_taken); ++number) {
      file = stem + "-" + std::to_string(number) + ".toml";
    }
    writes.emplace_back(root_ / file, new_message_text(movers));
    messages.push_back(parse_message(writes.back().second, file));
  }

  fs::path root_;
  std::map<std::string, Stored> cases_;
  std::vector<Message> messages_;
  std::map<std::string, std::vector<Mover>> movers_;  // By the key of their pattern.
};

void find_cases(const fs::path& folder, std::map<fs::path, std::vector<fs::path>>& found) {
  if (fs::exists(folder / "case.toml")) {
    found[folder.parent_path().parent_path()].push_back(folder);
  } else if (fs::is_directory(folder / "snippets")) {
    find_cases(folder / "snippets", found);
  } else {
    for (const auto& entry : fs::directory_iterator(folder)) {
      const bool is_hidden = entry.path().filename().string().starts_with(".");
      if (entry.is_directory() && !entry.is_symlink() && !is_hidden) find_cases(entry, found);
    }
  }
}

// A full disk or a read-only folder shows itself before the first file is replaced.
void replace_all_or_none(const Writes& writes) {
  const auto draft_of = [](const fs::path& path) {
    return path.parent_path() / ("." + path.filename().string() + ".new");
  };
  try {
    for (const auto& [path, text] : writes) {
      write_file(draft_of(path), text);
      if (fs::exists(path)) fs::permissions(draft_of(path), fs::status(path).permissions());
    }
  } catch (...) {
    std::error_code ignored;
    for (const auto& [path, text] : writes) fs::remove(draft_of(path), ignored);
    throw;
  }
  for (const auto& [path, text] : writes) {
    fs::rename(draft_of(path), path);
    if (text.empty()) fs::remove(path);
  }
}

}  // namespace

std::vector<fs::path> migrate(const fs::path& path) {
  if (!fs::exists(path)) throw InputError(path.string() + ": no such folder");
  fs::path folder = fs::canonical(path);
  if (folder.filename() == "case.toml") folder = folder.parent_path();
  std::map<fs::path, std::vector<fs::path>> found;
  if (fs::is_directory(folder)) find_cases(folder, found);
  if (found.empty())
    throw InputError(path.string() + " holds no case: there is no case.toml in it");
  Writes writes;
  for (const auto& [chapters, folders] : found) Migration(chapters, folders).plan(writes);
  replace_all_or_none(writes);
  std::vector<fs::path> changed;
  for (const auto& [file, text] : writes) changed.push_back(file);
  return changed;
}

}  // namespace hipguide
