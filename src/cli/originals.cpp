#include "cli/originals.hpp"

#include <algorithm>
#include <iostream>
#include <mutex>

#include "runner/nvidia.hpp"
#include "runner/parallel.hpp"
#include "support/error.hpp"

namespace hipguide {
namespace {

std::string report_of(const Record& record, bool verbose) {
  std::string text = record.ok
                         ? "ok       " + record.id + " (nvcc: " + record.evidence + ")\n"
                         : "FAILED   snippets/" + record.id + "/broken.cu:1: not right on NVIDIA\n";
  if (verbose || !record.ok) text += text_of(record.commands);
  const std::string& limit = record.commands.back().limit;
  return limit.empty() ? text : text + "(it reached " + limit + ")\n";
}

}  // namespace

int check_originals(const fs::path& root, std::vector<Case> cases, const CheckPlan& plan,
                    const OriginalsOptions& options) {
  std::erase_if(cases, std::not_fn(has_cuda_original));
  const size_t total = cases.size();
  if (options.compile_only && !NvidiaTarget::is_available()) {
    if (options.json) std::cout << nvidia_results_json({});
    std::cerr << "nvcc: 0 passed, 0 failed, " << total << " skipped (there is no nvcc on PATH)\n";
    return exit_success;
  }
  const NvidiaTarget target(root, plan.limits, options.compile_only);
  if (!options.compile_only) {
    std::cerr << "The toolchain is " << target.description() << '\n';
  } else if (!options.json && !plan.fresh) {
    std::erase_if(cases, [&](const Case& entry) { return target.has_compiled(entry); });
  }

  std::vector<Record> records(cases.size());
  std::mutex printing;
  in_parallel(cases.size(), plan.jobs, [&](size_t index) {
    records[index] = target.run(cases[index]);
    const std::scoped_lock lock(printing);
    std::cerr << report_of(records[index], options.verbose);
  });

  const size_t failed = std::ranges::count(records, false, &Record::ok);
  if (options.json) std::cout << nvidia_results_json(records);
  if (total != 0) {
    std::cerr << "nvcc: " << total - failed << " passed, " << failed << " failed; "
              << std::ranges::count_if(records, &Record::passed_on_nvidia)
              << " of them ran on a GPU\n";
  }
  return failed == 0 ? exit_success : exit_finding;
}

}  // namespace hipguide
