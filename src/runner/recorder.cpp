#include "runner/recorder.hpp"

#include "runner/records.hpp"
#include "support/redact.hpp"

namespace hipguide {
namespace {

bool reached_the_gpu(const Result& result) {
  const Transcript& transcript = result.observation.transcript;
  return !transcript.empty() && transcript.back().stage == Stage::device &&
         result.outcome != Outcome::no_device;
}

}  // namespace

Recorder::Recorder(fs::path root, Gpu gpu) : root_(std::move(root)), gpu_(std::move(gpu)) {}

bool Recorder::record(const Case& entry, const Result& result) const {
  if (stages_a_machine(entry) || !reached_the_gpu(result)) return false;
  const Observation& seen = result.observation;
  Record record{.id = entry.id,
                .variant = result.step->name,
                .target = seen.target,
                .gpu = gpu_.name,
                .driver = gpu_.driver,
                .versions = seen.versions,
                .date = today(),
                .sources = seen.sources,
                .commands = seen.transcript};
  for (const SourceFile& file : entry.files) record.files[file.name] = sha256(file.text);
  Redactor redact;
  for (const CommandRun& run : record.commands) redact.learn(run.output);
  record.versions.compiler = redact(record.versions.compiler);
  // The commands are the case's own text, and need no such care.
  for (CommandRun& run : record.commands) {
    run.output = redact(replace_all(std::move(run.output), root_.string() + "/", ""));
  }
  judge_record(entry, *result.step, record);
  save_record(root_, entry, record);
  return true;
}

}  // namespace hipguide
