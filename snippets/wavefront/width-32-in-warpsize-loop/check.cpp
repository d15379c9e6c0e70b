// SPDX-License-Identifier: MIT
#include <doctest/doctest.h>

#include <numeric>
#include <vector>

#include "differences.hpp"

int total_of(const std::vector<int>& values);
std::vector<int> group_sums(const std::vector<int>& values);

TEST_CASE("both ways of counting lanes give the right sum") {
  std::vector<int> values(64);
  std::iota(values.begin(), values.end(), 0);
  CHECK(total_of(values) == 2016);

  std::vector<int> expected(32, 496);
  expected.resize(64, 1520);
  CHECK(differences(group_sums(values), expected) == "none");
}
