#include "report/lds_checker.hpp"

#include <algorithm>
#include <span>

#include "run/context.hpp"

namespace hipguide::gpu {
namespace {

constexpr std::size_t slot(Direction direction) { return static_cast<std::size_t>(direction); }

}  // namespace

void LdsChecker::Users::add(const Wave& wave) {
  if (waves != 0 && latest.wave != wave.index) previous = latest;
  latest = {wave.current, wave.index};
  waves |= 1U << wave.index;
}

const LdsChecker::Users::Use* LdsChecker::Users::other_than(const Wave& wave) const {
  if ((waves & ~(1U << wave.index)) == 0) return nullptr;
  return latest.wave != wave.index ? &latest : &previous;
}

void LdsChecker::access(const Wave& wave, unsigned lane, const Access& access) {
  if (access.direction != Direction::write) check_written(wave, lane, access);
  for (Byte& byte : std::span(bytes_).subspan(access.address, access.bytes)) {
    if (byte.phase != phase_) {
      byte.phase = phase_;
      for (Users& users : byte.users) users.waves = 0;
    }
    check_race(wave, lane, access, byte);
    byte.users[slot(access.direction)].add(wave);
    if (access.direction != Direction::read) byte.written_in = phase_;
  }
}

// A dword counts as written if any byte of it is: copying a struct also reads its padding.
void LdsChecker::check_written(const Wave& wave, unsigned lane, const Access& access) const {
  for (unsigned done = 0; done < access.bytes; done += 4) {
    const std::span piece =
        std::span(bytes_).subspan(access.address + done, std::min(access.bytes, 4U));
    if (std::ranges::any_of(piece, [&](const Byte& b) { return b.written_in >= first_phase_; })) {
      continue;
    }
    wave.context->found(Finding::uninitialised_lds, wave, lane, [&] {
      Incident incident("uninitialised LDS: " +
                        describe_access(access.direction, access.bytes, access.address));
      incident.detail = "no thread of the workgroup has yet written " + hex(access.address + done);
      return incident;
    });
  }
}

void LdsChecker::check_race(const Wave& wave, unsigned lane, const Access& access,
                            const Byte& byte) {
  // Waves that all store the same value, and then read it, agree in any order.
  const u16 writers = byte.users[slot(Direction::write)].waves;
  if (access.direction == Direction::write && access.same_value && writers != 0 &&
      byte.users[slot(Direction::atomic)].waves == 0) {
    return;
  }
  const bool wrote_it = has_lane(writers, wave.index);

  for (const Direction earlier : {Direction::write, Direction::atomic, Direction::read}) {
    if (earlier == access.direction && earlier != Direction::write) continue;
    if (earlier == Direction::write && access.direction == Direction::read && wrote_it) continue;
    const Users::Use* use = byte.users[slot(earlier)].other_than(wave);
    if (use == nullptr) continue;
    wave.context->found(Finding::lds_race, wave, lane, [&] {
      constexpr std::array verbs{" read", " wrote", " updated"};
      Incident incident("LDS race: " +
                        describe_access(access.direction, access.bytes, access.address));
      incident.detail = "wave " + std::to_string(use->wave) + verbs.at(slot(earlier)) +
                        " it, with no barrier in between";
      incident.other_code = {use->instruction->address, use->instruction->text};
      return incident;
    });
    return;
  }
}

}  // namespace hipguide::gpu
