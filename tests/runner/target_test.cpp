#include "runner/target.hpp"

#include <doctest/doctest.h>

#include "runner/recorder.hpp"
#include "runner/records.hpp"
#include "support/error.hpp"

namespace hipguide {

TEST_CASE("the target is an MI300X that works, and a broken one is never passed over") {
  const TemporaryFolder system;
  const auto choose = [&](const char* wanted) { return choose_target(wanted, "", system.path()); };
  const fs::path card = system.path() / "sys/bus/pci/devices/0000:05:00.0";
  write_file(card / "vendor", "0x1002\n");
  write_file(card / "device", "0x744c\n");  // A Radeon.
  CHECK(choose("auto").name == "sim");
  CHECK_THROWS_AS(choose("mi300x"), InputError);

  write_file(card / "device", "0x74a1\n");
  CHECK_THROWS_WITH(choose("auto"), doctest::Contains("driver reports no MI300X"));
  CHECK(choose("sim").name == "sim");

  write_file(system.path() / "sys/class/kfd/kfd/topology/nodes/1/properties",
             "vendor_id 4098\ndevice_id 29857\n");
  CHECK_THROWS_WITH(choose("auto"), doctest::Contains("/dev/kfd: No such file"));

  write_file(system.path() / "dev/kfd", "");
  CHECK(choose("auto").name == "mi300x");
}

TEST_CASE("every kind of MI300X is a target, and no other gfx942") {
  const TemporaryFolder system;
  write_file(system.path() / "dev/kfd", "");
  const auto target_for = [&](int device_id) {
    write_file(system.path() / "sys/class/kfd/kfd/topology/nodes/1/properties",
               "device_id " + std::to_string(device_id) + "\n");
    return choose_target("auto", "", system.path()).name;
  };
  for (const int id : {0x74a1, 0x74a9, 0x74b5, 0x74bd}) CHECK(target_for(id) == "mi300x");
  for (const int id : {0x74a0, 0x74a2, 0x74a5}) CHECK(target_for(id) == "sim");
}

TEST_CASE("all of a case that stages a machine stays on the simulator") {
  const Target hardware{"mi300x"};
  CHECK(hardware.for_case({.steps = {{}, {}}}).is_hardware());
  CHECK(hardware.for_case({.steps = {{.box = "no-kfd"}, {}}}).is_simulator());
  const Step own_simulator{.commands = {{Stage::device, "hipguide sim -- ./fixed"}}};
  CHECK(hardware.for_case({.steps = {own_simulator}}).is_simulator());
}

TEST_CASE("a result from an MI300X is recorded in its case, unless it shows the simulator") {
  const TemporaryFolder root;
  const Case entry{.id = "sums/one",
                   .steps = {{.name = "fixed", .expectations = {{}}}},
                   .files = {{.name = "fixed.hip", .text = "// Made up."}}};
  const auto record = [&](const std::string& gpu, const std::string& output) {
    const Observation seen{
        .sources = sources_digest(entry, entry.steps[0]),
        .versions = {.rocm = "7.2"},
        .target = "mi300x",
        .transcript = {{Stage::device, "./fixed", output + "assertions: 1 | 1 passed | 0 failed"}}};
    return Recorder(root.path(), {gpu}).record(entry, judge(entry, entry.steps[0], seen));
  };
  CHECK_THROWS_AS(record("A card (simulated) (gfx942)", ""), InputError);
  CHECK_THROWS_AS(record("A card (gfx942)", "hipguide sim: a warning\n"), InputError);
  CHECK_FALSE(record("A card (gfx942)", "hipErrorNoDevice\n"));
  CHECK(load_records(root.path(), entry).empty());

  CHECK(record("A card (gfx942)", "time on A card: 12.5 us a launch\n"));
  CHECK(fs::exists(root.path() / "snippets/sums/one/evidence/mi300x-rocm7-fixed.json"));
  const std::vector<Record> records = load_records(root.path(), entry);
  CHECK(records.at(0).microseconds == std::vector{12.5});
  CHECK(records_confirm(entry, records, "mi300x"));
}

TEST_CASE("all of a device command runs on the simulator") {
  const Target sim;
  CHECK(sim.wrap("./fixed", {}, 0) == "hipguide sim -- ./fixed");
  CHECK(sim.wrap("A=1 ./fixed", {.box = "no-kfd"}, 2) ==
        "hipguide sim --box no-kfd --wave-order 2 --poison 2 -- env A=1 ./fixed");
  CHECK(sim.wrap("./a && ./b 'x'", {}, 0) ==
        R"(hipguide sim -- bash -o pipefail -c './a && ./b '\''x'\''')");
}

}  // namespace hipguide
