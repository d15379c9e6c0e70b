#include "support/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <set>
#include <sstream>

#include "support/files.hpp"

namespace hipguide {
namespace {

// This runs several times a second for every command, and std::filesystem is ten times slower.
std::vector<pid_t> all_processes() {
  std::vector<pid_t> ids;
  DIR* folder = opendir("/proc");
  if (folder == nullptr) return ids;
  while (const dirent* entry = readdir(folder)) {
    const auto id = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    if (id > 0) ids.push_back(id);
  }
  closedir(folder);
  return ids;
}

}  // namespace

ProcessTree::Member ProcessTree::read_member(pid_t id) {
  Member member{.id = id};
  const std::string path = "/proc/" + std::to_string(id) + "/stat";
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 1024> buffer{};
  if (read(file.get(), buffer.data(), buffer.size() - 1) <= 0) return member;
  // The second field is the name in brackets, which may hold anything. See proc_pid_stat(5).
  const std::string line = buffer.data();
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string skipped;
  fields >> skipped >> member.parent;
  for (int field = 5; field < 24; ++field) fields >> skipped;
  fields >> member.resident_pages;
  return member;
}

std::vector<ProcessTree::Member> ProcessTree::members() {
  std::vector<Member> tree{read_member(root_)};
  std::vector<Member> unknown;
  std::vector<pid_t> strangers;
  for (const pid_t id : all_processes()) {
    if (std::binary_search(strangers_.begin(), strangers_.end(), id)) {
      strangers.push_back(id);
    } else if (id != root_) {
      unknown.push_back(read_member(id));
    }
  }
  for (size_t next = 0; next < tree.size(); ++next) {
    for (const Member& member : unknown) {
      if (member.parent == tree[next].id) tree.push_back(member);
    }
  }
  // Only a known stranger's child is sure to be one: a member's parent may just have exited.
  std::set<pid_t> outside(strangers.begin(), strangers.end());
  for (const Member& member : unknown) {
    if (member.parent == 0 || outside.contains(member.parent)) outside.insert(member.id);
  }
  strangers_.assign(outside.begin(), outside.end());
  return tree;
}

uint64_t ProcessTree::resident_bytes() {
  uint64_t pages = 0;
  for (const Member& member : members()) pages += member.resident_pages;
  return pages * sysconf(_SC_PAGESIZE);
}

void ProcessTree::kill() {
  // Stop them all first, so that none can fork between the listing and the kill.
  std::set<pid_t> stopped;
  for (bool found_more = true; found_more;) {
    found_more = false;
    for (const Member& member : members()) {
      if (stopped.insert(member.id).second) found_more |= ::kill(member.id, SIGSTOP) == 0;
    }
  }
  for (const pid_t id : stopped) ::kill(id, SIGKILL);
}

}  // namespace hipguide
