// SPDX-License-Identifier: MIT
#include <doctest/doctest.h>

#include <vector>

#include "differences.hpp"

std::vector<int> groups_with_negatives(const std::vector<int>& values);

TEST_CASE("each group of 32 votes alone, also in a half-full wavefront") {
  std::vector<int> values(96, 1);
  values[40] = values[70] = -1;
  CHECK(differences(groups_with_negatives(values), {0, 1, 1}) == "none");
}
