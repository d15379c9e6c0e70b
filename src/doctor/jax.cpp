// Layer 6: JAX, whose ROCm plug-in is two wheels, such as jax-rocm10-plugin and jax-rocm10-pjrt.
#include <re2/re2.h>

#include <algorithm>
#include <cstring>
#include <format>

#include "doctor/frameworks.hpp"

namespace hipguide::doctor {
namespace {

constexpr const char* jax_case = "dependencies/jax-no-rocm-backend";
constexpr uint64_t newest_rocm = 10;
constexpr const char* first_jaxlib_for_rocm_10 = "0.11.1";

struct Plugin {
  const Package* kernels;
  const Package* pjrt;
  uint64_t rocm;  // The major version.
};

std::vector<Plugin> find_plugins(const Machine& machine) {
  static const RE2 plugin_name(R"(jax-rocm(\d+)-plugin)");
  std::vector<Plugin> plugins;
  for (const Package& package : machine.python->packages) {
    uint64_t number = 0;
    if (!RE2::FullMatch(package.name, plugin_name, &number)) continue;
    const Package* pjrt = find_package(machine, replace_all(package.name, "-plugin", "-pjrt"));
    if (pjrt != nullptr) plugins.push_back({&package, pjrt, number == 60 ? 6 : number});
  }
  return plugins;
}

// Without what a rebuild adds, as in 0.11.1.post1+rocm10.0.0.
std::string upstream_version(const Package& package) {
  std::string version;
  RE2::PartialMatch(package.version, R"(^(\d+(?:\.\d+){0,2}))", &version);
  return version;
}

bool is_too_old_for_rocm_10(const Package* jax) {
  return jax != nullptr && strverscmp(upstream_version(*jax).c_str(), first_jaxlib_for_rocm_10) < 0;
}

std::optional<uint64_t> installed_rocm(const Machine& machine) {
  if (!machine.runtime || !machine.runtime->version) return std::nullopt;
  return machine.runtime->version->major;
}

Remedy install_plugin(const Machine& machine, uint64_t rocm) {
  const Package* jax = find_package(machine, "jax");
  const bool must_upgrade = rocm >= 10 && is_too_old_for_rocm_10(jax);
  return {
      machine.software(),
      std::format("`pip install jax=={0} jaxlib=={0}`, then `pip install jax-rocm{1}-plugin=={0}"
                  " jax-rocm{1}-pjrt=={0}` with AMD's --index-url",
                  must_upgrade ? first_jaxlib_for_rocm_10 : upstream_version(*jax),
                  rocm == 6 ? 60 : rocm),
      jax_case};
}

// Doctor's own launch sets this variable, and so would hide it.
bool platforms_leave_out_the_gpu() {
  const Strings platforms = split(environment_variable("JAX_PLATFORMS"), ',');
  return !platforms.empty() && std::ranges::none_of(platforms, [](const std::string& name) {
    return name == "rocm" || name == "gpu";
  });
}

Outcome judge_plugin(const Machine& machine, const Package& jax, const Plugin& plugin) {
  const std::string& name = plugin.kernels->name;
  const uint64_t rocm = installed_rocm(machine).value_or(plugin.rocm);
  Remedy remedy = install_plugin(machine, rocm);
  if (rocm != plugin.rocm) {
    remedy.fix = std::format("`pip uninstall {} {}`, {}", name, plugin.pjrt->name, remedy.fix);
    return warn(std::format("{} is for ROCm {}, and ROCm {} is installed", name, plugin.rocm,
                            machine.runtime->version->text()),
                remedy);
  }
  const Package* jaxlib = find_package(machine, "jaxlib");
  if (is_too_old_for_rocm_10(jaxlib) &&
      std::ranges::count(machine.python->unknown_to_jaxlib, name) != 0) {
    return fail(std::format("jaxlib {} does not know {}, so solvers and other GPU kernels get no "
                            "FFI handler",
                            jaxlib->version, name),
                remedy);
  }
  for (const Package* wheel : {plugin.kernels, plugin.pjrt}) {
    // Earlier plug-ins were released apart from JAX, which allows for that.
    if (rocm < 10 || upstream_version(*wheel) == upstream_version(jax)) continue;
    return warn(std::format("{} is {}, and jax is {}", wheel->name, wheel->version, jax.version),
                remedy);
  }
  if (platforms_leave_out_the_gpu()) {
    return warn("JAX_PLATFORMS leaves out rocm, so JAX will not use the GPU",
                {Fault::environment, "`export JAX_PLATFORMS=rocm,cpu`", jax_case});
  }
  return ok("jax " + jax.version + " has " + name);
}

}  // namespace

bool has_rocm_jax(const Machine& machine) {
  return find_package(machine, "jax") != nullptr && !find_plugins(machine).empty();
}

Outcome check_jax(Machine& machine) {
  const Package* jax = find_package(machine, "jax");
  if (jax == nullptr) return std::nullopt;
  machine.facts["jax"] = jax->version;
  const std::vector<Plugin> plugins = find_plugins(machine);
  const uint64_t rocm = installed_rocm(machine).value_or(newest_rocm);
  if (plugins.empty()) {
    return wrong_build(machine,
                       "JAX lacks one or both ROCm plug-in wheels, and will run on the CPU",
                       install_plugin(machine, rocm));
  }
  if (plugins.size() == 1) return judge_plugin(machine, *jax, plugins.front());
  Strings others;
  for (const Plugin& plugin : plugins) {
    if (plugin.rocm != rocm) others.push_back(plugin.kernels->name + " " + plugin.pjrt->name);
  }
  return warn("JAX has plug-ins for more than one ROCm",
              {machine.software(), "`pip uninstall " + join(others, " ") + "`", jax_case});
}

Outcome check_jax_kernel(Machine& machine) {
  if (!has_rocm_jax(machine) || machine.options.no_kernel) return std::nullopt;
  std::string fix = "see why with `JAX_PLATFORMS=rocm python3 -c 'import jax; jax.devices()'`";
  if (installed_rocm(machine).value_or(newest_rocm) >= 10) {
    fix += ". The plug-in does not bring ROCm's libraries: " + install_kernels(machine, "rocm");
  }
  return judge_launch("JAX", launch_through(machine, "jax"), {machine.software(), fix, jax_case});
}

}  // namespace hipguide::doctor
