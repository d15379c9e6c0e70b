// The runner's types as JSON. Slow to compile: include it from source files only.
#pragma once

#include "runner/observation.hpp"
#include "runner/records.hpp"
#include "support/json.hpp"

namespace hipguide {

NLOHMANN_JSON_SERIALIZE_ENUM(Stage, {{Stage::build, name_of(Stage::build)},
                                     {Stage::inspect, name_of(Stage::inspect)},
                                     {Stage::host, name_of(Stage::host)},
                                     {Stage::device, name_of(Stage::device)}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Versions, rocm, release, runtime, compiler, packager)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SimulatorEvent, kind, kernel, source)
// A record from hardware may give its commands no stage, limit or events.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CommandRun, stage, command, output, status, limit,
                                                events)

void to_json(Json& stored, const Record& record);

}  // namespace hipguide
