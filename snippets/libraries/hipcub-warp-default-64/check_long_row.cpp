// SPDX-License-Identifier: MIT
#include <doctest/doctest.h>

#include <vector>

int row_sum(const std::vector<int>& row);

TEST_CASE("the whole row is summed") { CHECK(row_sum(std::vector<int>(128, 1)) == 128); }
