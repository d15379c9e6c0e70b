# shellcheck shell=bash
# Finds a ROCm that is installed on this machine: from AMD's packages, tarball or wheels, or Debian's.

readonly oldest_rocm=6

# HIP's major version. It was ROCm's own until 7.2; ROCm 10 has HIP 7.15 or later.
hip_major() {
  [[ -x $1/bin/hipcc ]] &&
    sed -n 's/^#define HIP_VERSION_MAJOR *//p' "$1/include/hip/hip_version.h" 2>/dev/null | grep .
}

# with_cores FOLDER: FOLDER, then its releases, newest first. Only a metapackage links to them.
with_cores() {
  echo "$1"
  compgen -G "$1/core-*" | sort --version-sort --reverse || true
}

# The wheels of the Python on PATH. Asking `rocm-sdk path` would unpack gigabytes.
wheel_folders() {
  command -v rocm-sdk >/dev/null || return 0
  python3 -I -c 'from importlib.util import find_spec
for spec in map(find_spec, ["_rocm_sdk_devel", "_rocm_sdk_core"]):
    print(*spec.submodule_search_locations if spec else [])' || true
}

rocm_candidates() {
  local hipcc
  if [[ -n ${ROCM_PATH:-} ]]; then
    with_cores "$ROCM_PATH"
    return
  fi
  if hipcc=$(command -v hipcc); then dirname "$(dirname "$(realpath "$hipcc")")"; fi
  wheel_folders
  with_cores /opt/rocm
  echo /usr
}

# Sets installed_rocm, installed_hip (HIP's major version) and installed_release (ROCm's).
# All are empty where there is no ROCm that knows MI300X.
# shellcheck disable=SC2034
find_installed_rocm() {
  local prefix major=''
  installed_rocm='' installed_hip='' installed_release=''
  [[ -z ${HIPGUIDE_OWN_TOOLCHAIN:-} ]] || return 0
  while IFS= read -r prefix; do
    [[ -n $prefix ]] || continue
    major=$(hip_major "$prefix") || continue
    if ((major >= oldest_rocm)); then
      installed_rocm=$prefix installed_hip=$major
      installed_release=$(grep -so '^[0-9]*' "$prefix/.info/version") || installed_release=$major
      return
    fi
    say "not using ROCm $major in $prefix: MI300X needs ROCm $oldest_rocm or later"
  done < <(rocm_candidates)
  [[ -z ${ROCM_PATH:-} || -n $major ]] ||
    die "ROCM_PATH is $ROCM_PATH, which has no bin/hipcc or no include/hip/hip_version.h." \
      "Point it at a ROCm install, or unset it."
}

# PATH with the installed ROCm's programs. The core wheel's own hipcc cannot link, so there the
# one that pip put on PATH stays first: it unpacks the development wheel and calls that.
path_with_installed_rocm() {
  if [[ $installed_rocm == */_rocm_sdk_core ]]; then
    echo "$PATH:$installed_rocm/bin"
  else
    echo "$installed_rocm/bin:$PATH"
  fi
}
