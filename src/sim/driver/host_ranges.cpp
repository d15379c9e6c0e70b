#include "host_ranges.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <span>

#include "devices.hpp"
#include "process.hpp"

namespace hipguide::driver {
namespace {

std::uint32_t value_or(const std::map<std::uint32_t, std::uint32_t>& values, std::uint32_t key,
                       std::uint32_t fallback) {
  const auto found = values.find(key);
  return found == values.end() ? fallback : found->second;
}

}  // namespace

int HostRanges::access_attributes(kfd_ioctl_svm_args& args) {
  const std::span attributes(&args.attrs[0], args.nattr);
  if (args.size == 0 || (args.start_addr | args.size) % page_size != 0) return EINVAL;
  if (!is_mapped(args.start_addr, args.size)) return EFAULT;

  const std::scoped_lock lock(mutex_);
  const Span span = cover(args.start_addr, args.start_addr + args.size);
  if (args.op == KFD_IOCTL_SVM_OP_GET_ATTR) {
    for (auto& attribute : attributes) attribute = get(span, attribute);
    return 0;
  }
  for (auto& [start, range] : span) {
    for (const auto& attribute : attributes) set(range, attribute);
    publish(start, range);
  }
  return 0;
}

int HostRanges::access_xnack_mode(kfd_ioctl_set_xnack_mode_args& args) {
  const auto can_retry = [](const Device& device) { return device.generation() == 9; };
  if (args.xnack_enabled > 0 && !std::ranges::all_of(devices(), can_retry)) return EPERM;
  const std::scoped_lock lock(mutex_);
  if (args.xnack_enabled >= 0) xnack_ = args.xnack_enabled != 0;
  args.xnack_enabled = xnack_ ? 1 : 0;
  return 0;
}

void HostRanges::refresh() {
  const std::scoped_lock lock(mutex_);
  const auto intact = [](const auto& entry) {
    return is_mapped(entry.first, entry.second.end - entry.first);
  };
  if (!xnack_ && std::ranges::all_of(ranges_, intact)) return;

  std::uint64_t gap_start = 0;
  for (const Mapping& mapping : readable_mappings()) {
    erase(gap_start, mapping.start);
    gap_start = mapping.end;
    if (!xnack_) continue;
    const auto first = split(mapping.start);
    const bool known = first != ranges_.end() && first->first == mapping.start;
    if (!known && memory_.find(mapping.start)) continue;  // One of the driver's buffers.
    for (auto& [start, range] : cover(mapping.start, mapping.end)) {
      range.host_writable = mapping.writable;
      publish(start, range);
    }
  }
  erase(gap_start, std::numeric_limits<std::uint64_t>::max());
}

void HostRanges::forget(std::uint64_t start, std::uint64_t end) {
  const std::scoped_lock lock(mutex_);
  erase(start, end);
}

void HostRanges::set(Range& range, const kfd_ioctl_svm_attribute& attribute) {
  switch (attribute.type) {
    case KFD_IOCTL_SVM_ATTR_ACCESS:
    case KFD_IOCTL_SVM_ATTR_ACCESS_IN_PLACE:
      range.access[attribute.value] = attribute.type;
      break;
    case KFD_IOCTL_SVM_ATTR_NO_ACCESS:
      range.access.erase(attribute.value);
      break;
    case KFD_IOCTL_SVM_ATTR_SET_FLAGS:
      range.flags |= attribute.value;
      break;
    case KFD_IOCTL_SVM_ATTR_CLR_FLAGS:
      range.flags &= ~attribute.value;
      break;
    default:
      range.advice[attribute.type] = attribute.value;
  }
}

kfd_ioctl_svm_attribute HostRanges::get(const Span& span, kfd_ioctl_svm_attribute query) const {
  const auto ranges = span | std::views::values;
  // The answer that every range gives, or else the one for "they differ".
  const auto shared = [&](auto answer, std::uint32_t mixed) {
    const std::uint32_t first = answer(ranges.front());
    const auto agrees = [&](const Range& range) { return answer(range) == first; };
    return std::ranges::all_of(ranges, agrees) ? first : mixed;
  };
  switch (query.type) {
    case KFD_IOCTL_SVM_ATTR_ACCESS: {
      const std::uint32_t usual = xnack_ ? KFD_IOCTL_SVM_ATTR_ACCESS : KFD_IOCTL_SVM_ATTR_NO_ACCESS;
      query.type =
          shared([&](const Range& range) { return value_or(range.access, query.value, usual); },
                 KFD_IOCTL_SVM_ATTR_NO_ACCESS);
      break;
    }
    case KFD_IOCTL_SVM_ATTR_SET_FLAGS:
    case KFD_IOCTL_SVM_ATTR_CLR_FLAGS:
      query.value = ~0U;
      for (const Range& range : ranges) {
        query.value &= query.type == KFD_IOCTL_SVM_ATTR_SET_FLAGS ? range.flags : ~range.flags;
      }
      break;
    default: {
      constexpr std::uint32_t two_mebibytes = 9;  // In pages, as a power of two.
      const std::uint32_t usual = query.type == KFD_IOCTL_SVM_ATTR_GRANULARITY
                                      ? two_mebibytes
                                      : std::uint32_t{KFD_IOCTL_SVM_LOCATION_UNDEFINED};
      query.value = shared(
          [&](const Range& range) { return value_or(range.advice, query.type, usual); }, usual);
    }
  }
  return query;
}

/// Returns the first range at or after `address`, having cut any that straddles it.
HostRanges::Ranges::iterator HostRanges::split(std::uint64_t address) {
  const auto after = ranges_.lower_bound(address);
  if (after == ranges_.begin()) return after;
  Range& before = std::prev(after)->second;
  if (before.end <= address) return after;
  const auto tail = ranges_.emplace_hint(after, address, before);
  before.end = address;
  return tail;
}

HostRanges::Span HostRanges::cover(std::uint64_t start, std::uint64_t end) {
  const auto last = split(end);
  auto next = split(start);
  for (std::uint64_t at = start; at < end; at = next++->second.end) {
    if (next != last && next->first == at) continue;
    Range gap;
    gap.end = next == last ? end : next->first;
    next = ranges_.emplace_hint(next, at, gap);
  }
  return {ranges_.find(start), last};
}

void HostRanges::erase(std::uint64_t start, std::uint64_t end) {
  if (start >= end) return;
  const auto last = split(end);
  const auto first = split(start);
  for (const auto& [address, range] : Span(first, last)) {
    if (range.open != Range::Open::no) memory_.unmap(address, range.end - address);
  }
  ranges_.erase(first, last);
}

void HostRanges::publish(std::uint64_t start, Range& range) {
  const bool writable = range.host_writable && (range.flags & KFD_IOCTL_SVM_FLAG_GPU_RO) == 0;
  auto open = writable ? Range::Open::to_write : Range::Open::to_read;
  if (!xnack_ && range.access.empty()) open = Range::Open::no;
  if (open == range.open) return;
  range.open = open;
  const std::uint64_t size = range.end - start;
  if (open == Range::Open::no) {
    memory_.unmap(start, size);
  } else {
    memory_.map({.address = start, .size = size, .host = to_pointer(start), .writable = writable});
  }
}

}  // namespace hipguide::driver
