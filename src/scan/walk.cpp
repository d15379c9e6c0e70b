#include "scan/walk.hpp"

#include <algorithm>
#include <deque>
#include <memory>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "scan/git_index.hpp"
#include "scan/ignore_file.hpp"
#include "scan/language.hpp"
#include "support/error.hpp"

namespace hipguide {
namespace {

std::string with_slash(const std::string& folder) {
  return folder.ends_with('/') ? folder : folder + "/";
}

// What git makes of the entries of one folder. Paths are real, and a folder's ends with a slash.
class GitView {
 public:
  static GitView of(const std::string& folder) {
    const fs::path path = fs::path(folder).parent_path();
    std::error_code error;
    if (folder == "/" || fs::exists(path / ".git", error)) return GitView().enter(folder, false);
    return of(with_slash(path.parent_path())).enter(folder, false);
  }

  GitView enter(const std::string& folder, bool excluded) const {
    GitView inner = *this;
    inner.excluded_ = excluded;
    std::error_code error;
    if (fs::exists(folder + ".git", error)) {
      inner = {};
      inner.top_ = folder.size();
      inner.index_ = GitIndex::read(folder);
      if (inner.index_) inner.read_patterns(folder, inner.index_->exclude_file());
    }
    // Without the index, a file that the patterns match might still be tracked.
    if (inner.index_) inner.read_patterns(folder, folder + ".gitignore");
    return inner;
  }

  bool matches(std::string_view path, bool is_folder) const {
    if (excluded_) return true;
    for (const Layer& layer : std::views::reverse(layers_)) {
      const auto verdict = layer.patterns->verdict(path.substr(layer.prefix), is_folder);
      if (verdict) return *verdict;
    }
    return false;
  }

  bool tracks(std::string_view path) const { return index_ && index_->tracks(path.substr(top_)); }
  bool is_submodule(std::string_view path) const {
    return index_ && index_->is_submodule(path.substr(top_));
  }

 private:
  struct Layer {
    size_t prefix;  // The length of its folder's path.
    std::shared_ptr<const IgnoreFile> patterns;
  };

  void read_patterns(const std::string& folder, const fs::path& file) {
    std::error_code error;
    if (!fs::is_regular_file(file, error)) return;
    try {
      layers_.push_back({folder.size(), std::make_shared<IgnoreFile>(read_text(file))});
    } catch (const InputError&) {
      layers_.clear();  // It may have made exceptions to the others.
    }
  }

  std::shared_ptr<const GitIndex> index_;
  size_t top_ = 0;
  std::vector<Layer> layers_;
  bool excluded_ = false;  // The folder is ignored, and is entered only for what git tracks.
};

class Walk {
 public:
  Walk(bool honour_ignores, const Strings& excluded)
      : honour_ignores_(honour_ignores), excluded_(join(excluded, "\n")) {}

  void add(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw InputError(plain_text(path) + ": " + error.message());
    const std::string real = fs::weakly_canonical(path, error);
    if (!fs::is_directory(status)) {
      add_file(path, error ? path : real).named = true;
      return;
    }
    root_ = with_slash(real);
    git_ignored_some_ = false;
    const size_t first_file = listing_.files.size();
    const size_t repeats = repeats_;
    const std::string shown = fs::path(path + "/").lexically_normal();
    list(shown == "." || shown == "./" ? "" : shown, root_, GitView::of(root_));
    // Last, so that a file which has a name of its own in the folder is shown by that.
    for (; !links_.empty(); links_.pop_front()) follow(links_.front().shown, links_.front().path);
    if (git_ignored_some_ && repeats == repeats_) {
      listing_.folders_with_ignored.push_back({path, first_file, listing_.files.size()});
    }
  }

  Listing take() { return std::move(listing_); }

 private:
  struct Link {
    std::string shown;
    std::string path;
  };

  FoundFile& add_file(const std::string& shown, const std::string& real) {
    const auto [known, is_new] = files_.try_emplace(real, listing_.files.size());
    if (is_new) listing_.files.push_back({shown});
    repeats_ += size_t{!is_new};
    FoundFile& file = listing_.files[known->second];
    if (is_new && real.ends_with("/" + shown.substr(shown.rfind('/') + 1))) return file;
    if (!is_source_name(file.path) && file.other_name.empty()) {
      if (is_source_name(shown)) {
        file.path = shown;
      } else if (is_source_name(real)) {
        file.other_name = real;
      }
    }
    return file;
  }

  void add_problem(const std::string& shown, const std::string& problem, bool named = false) {
    listing_.files.push_back({shown, named, problem});
  }

  // Both paths end with a slash.
  void list(const std::string& shown, const std::string& real, const GitView& git) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(real, error); !error && entry != end(entry);
         entry.increment(error)) {
      entries.push_back(*entry);
    }
    if (folders_.insert(real).second) {
      const std::string name = shown.empty() ? "." : shown;
      if (error) {
        add_problem(name, error.message(), real == root_);
      } else if (entries.empty() && git.is_submodule({real.data(), real.size() - 1})) {
        add_problem(name, "a submodule that is not checked out: run git submodule update --init");
      }
    }
    std::ranges::sort(entries, {},
                      [](const auto& entry) -> auto& { return entry.path().native(); });
    for (const fs::directory_entry& entry : entries) visit(entry, shown, git);
  }

  void visit(const fs::directory_entry& entry, const std::string& folder, const GitView& git) {
    const std::string name = entry.path().filename();
    if (name == ".git" || name == ".hg" || name == ".svn") return;
    std::error_code error;
    const std::string shown = folder + name;
    const std::string& path = entry.path().native();
    const bool is_folder = entry.is_directory(error);
    const bool matched = honour_ignores_ && git.matches(path, is_folder);
    const bool ignored = matched && !git.tracks(path);
    if (ignored || excluded_.verdict(shown, is_folder).value_or(false)) {
      ++listing_.ignored;
      git_ignored_some_ |= ignored;
    } else if (entry.is_symlink(error)) {
      if (links_seen_.insert(path).second) links_.push_back({shown, path});
    } else if (is_folder) {
      if (folders_.contains(path + "/")) {
        ++repeats_;
      } else {
        list(shown + "/", path + "/", git.enter(path + "/", matched));
      }
    } else {
      add_file(shown, path);
    }
  }

  void follow(const std::string& shown, const std::string& link) {
    std::error_code error;
    const std::string real = fs::canonical(link, error);
    if (error) {
      if (!is_never_code(shown)) add_problem(shown, "a link to nothing: " + error.message());
    } else if (!fs::is_directory(real, error)) {
      add_file(shown, real);
    } else if (const std::string folder = with_slash(real);
               !folders_.contains(folder) && !root_.starts_with(folder)) {
      // The link was not ignored, so the patterns around its target have no say.
      list(shown + "/", folder, GitView().enter(folder, false));
    }
  }

  bool honour_ignores_;
  IgnoreFile excluded_;
  std::string root_;
  bool git_ignored_some_ = false;
  size_t repeats_ = 0;  // Files and folders that were met again.
  std::deque<Link> links_;
  std::unordered_set<std::string> links_seen_;
  std::unordered_set<std::string> folders_;
  std::unordered_map<std::string, size_t> files_;  // Their places in the listing, by real path.
  Listing listing_;
};

}  // namespace

Listing find_files(const Strings& paths, bool honour_ignores, const Strings& excluded) {
  Walk walk(honour_ignores, excluded);
  for (const std::string& path : paths) walk.add(path);
  return walk.take();
}

}  // namespace hipguide
