#pragma once

#include <functional>

#include "run/job.hpp"

namespace hipguide::gpu {

/// Runs workgroups of `job` on this thread until none is left for it. `call_for_help` is called
/// once the job has proved long enough to share; a short one stays on one thread, and repeatable.
void work_on(Job& job, const std::function<void()>& call_for_help);

}  // namespace hipguide::gpu
