// DPP, permutes and swizzles.
#include <doctest/doctest.h>

#include "rig/wave_test.hpp"

namespace hipguide::gpu::test {
namespace {

constexpr unsigned untouched = 999;

/// Checks some lanes of v0, after assembly that reads v1 = 100 + lane and v2 = 4 * (lane + 1).
void check(const std::string& assembly, const std::map<unsigned, unsigned>& wanted,
           std::uint64_t exec = every_lane) {
  INFO(assembly);
  Registers before{.exec = exec};
  before.v[0].fill(untouched);
  before.fill(1, [](unsigned lane) { return 100 + lane; });
  before.fill(2, [](unsigned lane) { return 4 * (lane + 1); });
  const Registers after = run_wave(assembly, before);
  for (const auto& [lane, value] : wanted) CHECK_MESSAGE(after.v[0][lane] == value, "lane ", lane);
}

TEST_CASE("each DPP control") {
  const std::string move = "v_mov_b32 v0, v1 ";
  check(move + "quad_perm:[3,0,0,1]", {{4, 107}, {5, 104}, {7, 105}});
  check(move + "row_shl:3", {{12, 115}, {13, untouched}, {16, 119}});
  check(move + "row_shr:3", {{18, untouched}, {19, 116}});
  check(move + "row_ror:3", {{16, 129}, {19, 116}});
  check(move + "wave_shl:1", {{15, 116}, {63, untouched}});
  check(move + "wave_shr:1", {{0, untouched}, {16, 115}});
  check(move + "wave_rol:1", {{63, 100}});
  check(move + "wave_ror:1", {{0, 163}});
  check(move + "row_mirror", {{17, 130}});
  check(move + "row_half_mirror", {{17, 122}});
  check(move + "row_bcast:15", {{0, 100}, {15, 115}, {16, 115}, {63, 147}});
  check(move + "row_bcast:15 bound_ctrl:1", {{3, 103}});
  check(move + "row_bcast:15 row_mask:0xa", {{3, untouched}, {16, 115}, {32, untouched}});
  check(move + "row_bcast:31", {{0, 100}, {20, 120}, {32, 131}, {63, 131}});
  check(move + "row_newbcast:2", {{0, 102}, {63, 150}});
}

TEST_CASE("DPP masks, bounds and inactive sources") {
  const std::string add = "v_add_u32 v0, v1, v1 row_shr:1 ";
  check(add + "row_mask:0x2 bank_mask:0x4", {{8, untouched}, {23, untouched}, {24, 247}});
  check(add + "bound_ctrl:1", {{0, 100}, {1, 201}});
  check(add, {{1, untouched}, {2, untouched}, {3, 205}}, ~std::uint64_t{2});
  check(add + "bound_ctrl:1", {{1, untouched}, {2, 102}}, ~std::uint64_t{2});
}

TEST_CASE("permutes wrap at 64 lanes, and an inactive lane gives 0") {
  check("ds_bpermute_b32 v0, v2, v1 offset:8", {{0, 103}, {31, 134}, {63, 102}});
  check("ds_bpermute_b32 v0, v2, v1", {{0, 0}, {1, untouched}, {2, 103}}, ~std::uint64_t{2});
  check("ds_permute_b32 v0, v2, v1", {{0, 163}, {2, 0}, {3, 102}}, ~std::uint64_t{2});
}

TEST_CASE("swizzles stay within 32 lanes") {
  const std::string swizzle = "ds_swizzle_b32 v0, v1 offset:";
  check(swizzle + "swizzle(SWAP,16)", {{0, 116}, {48, 132}});
  check(swizzle + "swizzle(BROADCAST,8,3)", {{0, 103}, {63, 159}});
  check(swizzle + "swizzle(QUAD_PERM,2,2,0,1)", {{8, 110}, {11, 109}});
  check(swizzle + "0xc020", {{0, 101}, {31, 100}, {63, 132}});
}

TEST_CASE("readlane and writelane ignore EXEC, and readfirstlane follows it") {
  check("v_readlane_b32 s0, v1, 40\n v_writelane_b32 v0, s0, 5", {{4, untouched}, {5, 140}}, 0);
  const std::string first = "v_readfirstlane_b32 s0, v1\n v_writelane_b32 v0, s0, 0";
  check(first, {{0, 136}}, 0xf000000000);
  check(first, {{0, 100}}, 0);
}

TEST_CASE("mbcnt counts the lanes below") {
  check("v_mbcnt_lo_u32_b32 v0, -1, 0", {{0, 0}, {31, 31}, {32, 32}, {63, 32}});
  check("v_mbcnt_hi_u32_b32 v0, 5, 1", {{32, 1}, {33, 2}, {34, 2}, {63, 3}});
}

}  // namespace
}  // namespace hipguide::gpu::test
