#include "report/incident.hpp"

#include <charconv>

#include "decode/assembly.hpp"
#include "report/symbols.hpp"
#include "run/workgroup.hpp"

namespace hipguide::gpu {
namespace {

std::string triple(const Dim3& id) {
  return "(" + std::to_string(id[0]) + ", " + std::to_string(id[1]) + ", " + std::to_string(id[2]) +
         ")";
}

std::string describe_nearest(const AddressSpace& memory, u64 address) {
  const std::optional<Allocation> nearest = memory.nearest(address);
  if (!nearest) return "none";
  const std::string start =
      count_of(nearest->size, "byte") + " at " + hex(nearest->address) + "; the access starts ";
  if (address < nearest->address) {
    return start + count_of(nearest->address - address, "byte") + " before it";
  }
  const u64 offset = address - nearest->address;
  if (offset < nearest->size) return start + "at offset " + std::to_string(offset);
  return start + count_of(offset - nearest->size, "byte") + " past its end";
}

std::string describe_place(const Incident::Place& place, std::optional<unsigned> lane) {
  std::string text =
      "workgroup " + triple(place.workgroup) + ", wave " + std::to_string(place.wave);
  if (lane) text += ", lane " + std::to_string(*lane) + ", thread " + triple(place.thread);
  return text;
}

}  // namespace

void Incident::locate(const Wave& wave) {
  place = {wave.group->id(), wave.group->thread_id(wave.index, lane.value_or(0)), wave.index};
  if (wave.current != nullptr) code = {wave.current->address, wave.current->text};
}

Incident unsupported_instruction(const Instruction& in) {
  const std::string name(in.text.starts_with('.') ? in.text : mnemonic(in.text));
  return {Fault::Kind::unsupported, "unsupported instruction " + name, in.address};
}

std::string describe(const Incident& incident, const AddressSpace& memory, const Host& host,
                     u64 kernel_object) {
  std::string message = "hipguide sim: " + incident.headline + "\n";
  const auto line = [&](const std::string& text) { message += "  " + text + "\n"; };
  const auto show_code = [&](const std::string& label, const Incident::Code& code) {
    const CodeLocation location = locate_code(host, code.address);
    line(label + ": " + code.text + " (at " + location.address + ")");
    for (const std::string& source : location.sources) {
      line((&source == location.sources.data() ? "source: " : "inlined at: ") + source);
    }
  };
  if (!incident.detail.empty()) line(incident.detail);
  if (incident.names_allocation) {
    line("nearest allocation: " + describe_nearest(memory, incident.fault.address));
  }
  line("kernel: " + kernel_name(host, kernel_object));
  if (incident.place) line(describe_place(*incident.place, incident.lane));
  if (incident.code) show_code("instruction", *incident.code);
  if (incident.other_code) show_code("earlier access", *incident.other_code);
  return message;
}

std::string hex(u64 value) {
  std::array<char, 16> digits{};
  return "0x" +
         std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), value, 16).ptr);
}

std::string count_of(u64 count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string describe_access(Direction direction, unsigned bytes, u64 address) {
  constexpr std::array names{"read", "write", "atomic update"};
  return names.at(static_cast<std::size_t>(direction)) + (" of " + count_of(bytes, "byte")) +
         " at " + hex(address);
}

}  // namespace hipguide::gpu
