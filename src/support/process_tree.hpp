#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace hipguide {

// A process and its descendants, as /proc shows them.
class ProcessTree {
 public:
  explicit ProcessTree(pid_t root) : root_(root) {}

  uint64_t resident_bytes();
  void kill();

 private:
  struct Member {
    pid_t id = 0;
    pid_t parent = -1;  // Stays so if the process has gone.
    uint64_t resident_pages = 0;
  };
  static Member read_member(pid_t id);
  std::vector<Member> members();

  pid_t root_;
  // Sorted. No process joins the tree after its birth, so these need not be read again.
  std::vector<pid_t> strangers_;
};

}  // namespace hipguide
