# shellcheck shell=bash disable=SC2154 # Sourced by ./guide, which sets its variables.
# Finds the toolchain of a lane, installed or cached, and runs commands with it.

cache=$(realpath -m "${HIPGUIDE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/hipguide}")
PATH=$PATH:$cache/host/usr/bin
readonly oldest_rocm=6

rocm_major() {
  [[ -x $1/bin/hipcc ]] &&
    sed -n 's/^#define HIP_VERSION_MAJOR *//p' "$1/include/hip/hip_version.h" 2>/dev/null | grep .
}

# Sets installed_rocm and installed_lane, both empty where there is no ROCm that knows MI300X.
find_installed_rocm() {
  local prefix major
  installed_rocm='' installed_lane=''
  [[ -z ${ROCM_PATH:-} ]] || rocm_major "$ROCM_PATH" >/dev/null ||
    die "ROCM_PATH is $ROCM_PATH, which has no bin/hipcc or no include/hip/hip_version.h." \
      "Point it at a ROCm install, or unset it."
  for prefix in ${ROCM_PATH:+"$ROCM_PATH"} /opt/rocm /usr; do
    major=$(rocm_major "$prefix") || continue
    if ((major >= oldest_rocm)); then
      installed_rocm=$prefix installed_lane=$major
      return
    fi
    say "not using ROCm $major in $prefix: MI300X needs ROCm $oldest_rocm or later"
  done
}

require_namespaces() {
  local refusal
  refusal=$(bwrap --ro-bind / / --dev /dev --proc /proc true 2>&1) && return
  die "bubblewrap cannot start, so user namespaces are probably off (it said: $refusal)." \
    "Ubuntu 24.04 and later:  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0" \
    "Other systems:           sudo sysctl user.max_user_namespaces=15000 kernel.unprivileged_userns_clone=1" \
    "Without root, or inside a container: install ROCm, or build tools/env/Containerfile."
}

# in_root ROOT CMD...: ROOT is read-only; the checkout, this folder and the temporary one are not.
in_root() {
  local root=$1 folder name
  shift
  require_namespaces
  mkdir -p "$cache/ccache"
  local options=(--die-with-parent --ro-bind "$root/usr" /usr --ro-bind "$root/etc" /etc
    --ro-bind "$root/var/lib/dpkg" /var/lib/dpkg --tmpfs /usr/local --tmpfs /usr/src
    --ro-bind-try /etc/passwd /etc/passwd --ro-bind-try /etc/group /etc/group
    --dev /dev --dev-bind-try /dev/kfd /dev/kfd --dev-bind-try /dev/dri /dev/dri
    --proc /proc --ro-bind /sys /sys --dir /var/tmp --dir "$HOME")
  for folder in bin sbin lib lib64; do options+=(--symlink "usr/$folder" "/$folder"); done
  for folder in /tmp "${TMPDIR:-/tmp}" "$PWD" "$checkout" "$cache/ccache"; do
    case $folder/ in
      /usr/local/* | /usr/src/*) ;;
      // | /usr/* | /etc/* | /var/ | /var/lib/ | /dev/ | /proc/* | /sys/* | /bin/ | /lib/*) continue ;;
    esac
    options+=(--bind "$folder" "$folder")
  done
  # These would point the root's tools at the host's.
  for name in CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
    LD_LIBRARY_PATH LD_PRELOAD PYTHONHOME PYTHONPATH VIRTUAL_ENV CMAKE_PREFIX_PATH \
    PKG_CONFIG_PATH ROCM_PATH HIP_PATH HIP_PLATFORM CUDA_PATH LANGUAGE; do
    options+=(--unsetenv "$name")
  done
  bwrap "${options[@]}" --setenv PATH "$checkout/build/bin:/usr/sbin:/usr/bin" \
    --setenv LC_ALL C.UTF-8 --setenv PYTHONNOUSERSITE 1 -- "$@"
}

uses_installed() { [[ -n $installed_rocm && $1 == "$installed_lane" ]]; }

# prepare_lane LANE: fails if the mirror has dropped that ROCm.
prepare_lane() { uses_installed "$1" || ensure_root "$1"; }

fetch_lanes() {
  local each
  for each in "${lanes[@]}"; do prepare_lane "$each" || true; done
}

# After fetch_lanes, drops from `lanes` those that the mirror no longer serves, and counts them.
keep_served_lanes() {
  local candidate served=()
  for candidate in "${lanes[@]}"; do
    if [[ $candidate == "$lane" || -d $(root_of "$candidate") ]] || uses_installed "$candidate"; then
      served+=("$candidate")
    else
      say "1 lane skipped: the mirror no longer serves ROCm $candidate" \
        "(HIPGUIDE_MIRROR can name a dated snapshot)"
    fi
  done
  lanes=("${served[@]}")
}

# Only the tests need rocWMMA's programs. Without them, one test is skipped and says so.
prepare_wmma() { uses_installed 7 || ensure_root wmma || true; }

# fullest_root_of LANE: the lane's root, or the one that the tests have built on it.
fullest_root_of() {
  if [[ $1 == 7 && -d $(root_of wmma) ]]; then root_of wmma; else root_of "$1"; fi
}

# in_lane LANE CMD...
in_lane() {
  local -x HIPGUIDE_LANE=$1
  shift
  prepare_lane "$HIPGUIDE_LANE" ||
    die "the mirror no longer serves ROCm $HIPGUIDE_LANE." \
      "Set HIPGUIDE_MIRROR to a dated snapshot of Debian that has it."
  if uses_installed "$HIPGUIDE_LANE"; then
    PATH=$checkout/build/bin:$installed_rocm/bin:$PATH "$@"
  else
    in_root "$(fullest_root_of "$HIPGUIDE_LANE")" "$@"
  fi
}

# with_tools LANE GROUP CMD...: for work that needs a group of packages.txt, and no ROCm.
with_tools() {
  local lane=$1 group=$2 layer=base status=0
  shift 2
  if ! uses_installed "$lane"; then
    [[ $group != build ]] || layer=build
    ensure_root "$layer"
    in_root "$(root_of "$layer")" "$@"
    return
  fi
  in_lane "$lane" "$@" || status=$?
  ((status == 0)) || suggest_packages "$group"
  return "$status"
}

suggest_packages() {
  local package missing=()
  for package in $(packages_in "$1"); do
    dpkg-query --status "$package" &>/dev/null || missing+=("$package")
  done
  ((${#missing[@]} == 0)) ||
    say "with an installed ROCm the other tools are this machine's too. It may lack:" \
      "sudo apt-get install ${missing[*]}"
}
