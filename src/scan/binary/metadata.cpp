#include "scan/binary/metadata.hpp"

#include "support/json.hpp"

namespace hipguide::binary {
namespace {

// Keeps four fields of {"amdhsa.kernels": [{...}]}. A tree of the whole note, which describes
// every argument, would take many times its size.
class KernelReader final : public Json::json_sax_t {
 public:
  explicit KernelReader(std::vector<KernelMetadata>& kernels) : kernels_(kernels) {}

  bool key(string_t& name) override {
    if (depth_ == 1) in_kernels_ = name == "amdhsa.kernels";
    key_ = name;
    return true;
  }
  bool string(string_t& text) override {
    if (in_kernel() && key_ == ".symbol") kernels_.back().descriptor = text;
    return true;
  }
  bool number_unsigned(number_unsigned_t number) override {
    if (!in_kernel()) return true;
    if (key_ == ".vgpr_count") kernels_.back().vector_registers = number;
    if (key_ == ".vgpr_spill_count") kernels_.back().spilled_vector_registers = number;
    if (key_ == ".private_segment_fixed_size") kernels_.back().scratch_bytes = number;
    return true;
  }
  bool start_object(size_t /*size*/) override { return descend(); }
  bool start_array(size_t /*size*/) override { return descend(); }
  bool end_object() override { return ascend(); }
  bool end_array() override { return ascend(); }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool parse_error(size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

 private:
  bool in_kernel() const { return in_kernels_ && depth_ == 3; }

  bool descend() {
    constexpr int deepest = 32;  // The parser recurses.
    ++depth_;
    if (in_kernel()) kernels_.emplace_back();
    return depth_ <= deepest;
  }
  bool ascend() {
    if (in_kernel() && kernels_.back().descriptor.empty()) return false;
    --depth_;
    return true;
  }

  std::vector<KernelMetadata>& kernels_;
  std::string key_;
  int depth_ = 0;
  bool in_kernels_ = false;
};

}  // namespace

std::vector<KernelMetadata> read_metadata(const Elf& code_object) {
  constexpr uint32_t nt_amdgpu_metadata = 32;
  std::vector<KernelMetadata> kernels;
  // A code object that was linked from several has a note from each.
  for (const Bytes& note : code_object.notes("AMDGPU", nt_amdgpu_metadata)) {
    const std::string packed = note.whole();
    KernelReader reader(kernels);
    if (!Json::sax_parse(packed.data(), packed.data() + packed.size(), &reader,
                         Json::input_format_t::msgpack, /*strict=*/false)) {
      throw Damage("its kernels' metadata is malformed");
    }
  }
  return kernels;
}

}  // namespace hipguide::binary
