#include "run/job.hpp"

#include <algorithm>

namespace hipguide::gpu {
namespace {

/// The hardware starts workgroups in order, and scans rely on it. So only those that would be
/// running side by side change places.
constexpr u64 widest_reordering = 256;
constexpr u64 prime_above_widest = 419;

constexpr u64 largest_batch = 64;
constexpr u64 batches_per_thread = 32;

}  // namespace

Job::Job(Machine& machine, const Launch& launch, Program& program)
    : machine(machine),
      launch(launch),
      program(program),
      threads(
          std::clamp<u64>(std::min(launch.groups, launch.resident_limit()), 1, machine.threads)),
      resident_limit_(launch.resident_limit()),
      reorder_window_(std::min(widest_reordering, resident_limit_)),
      batch_(
          std::clamp<u64>(std::min(launch.groups / batches_per_thread, resident_limit_) / threads,
                          1, largest_batch)) {}

Job::Positions Job::claim(u64 finished, bool has_residents) {
  const std::scoped_lock lock(mutex_);
  resident_ -= finished;
  const u64 room = resident_ < resident_limit_ ? resident_limit_ - resident_ : 0;
  const u64 count =
      failed() ? 0 : std::min({batch_, launch.groups - next_, has_residents ? room : batch_});
  resident_ += count;
  next_ += count;
  return {next_ - count, next_};
}

u64 Job::group_at(u64 position) const {
  const Order order = order_of(machine.options);
  if (order == Order::forward) return position;
  const u64 offset = position % reorder_window_;
  const u64 first = position - offset;
  const u64 size = std::min(reorder_window_, launch.groups - first);
  if (order == Order::backward) return first + size - 1 - offset;
  return first + (((offset * prime_above_widest) + (machine.options.order_seed % size)) % size);
}

void Job::fail(u64 position, Incident incident) {
  const std::scoped_lock lock(mutex_);
  if (position >= failed_at_) return;
  failed_at_ = position;
  this->incident = std::move(incident);
}

void Job::collect(const Counters& counted, std::vector<Incident> found) {
  const std::scoped_lock lock(mutex_);
  counters += counted;
  std::ranges::move(found, std::back_inserter(findings));
}

}  // namespace hipguide::gpu
