// SPDX-License-Identifier: MIT
#include <doctest/doctest.h>

int launched_warps();

TEST_CASE("the kernel runs with four warps") { CHECK(launched_warps() == 4); }
