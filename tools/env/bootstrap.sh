# shellcheck shell=bash disable=SC2154 # Sourced by ./guide, which sets its variables.
# Builds the cached Debian roots, each on the one before: `build` with the compiler, `docs` with
# Sphinx, `base` with the other tools, a root for each ROCm, and `wmma`, which adds large test programs to ROCm 7.
#
# A root is built under a temporary name and renamed when whole, by one process at a time.
# mmdebstrap only unpacks, and dpkg then runs inside bubblewrap: mmdebstrap's own unprivileged
# mode needs the setuid newuidmap, which a user who is not root cannot install.

readonly suite=forky
declare -rA megabytes_needed=([build]=1000 [docs]=700 [base]=3200 [7]=2000 [6]=700 [wmma]=1800)
declare -rA parent_of=([build]='' [docs]=build [base]=docs [7]=base [6]=base [wmma]=7)
declare -rA contents_of=([build]="a C++ compiler" [docs]="Sphinx and Doxygen"
  [base]="PyTorch, Chromium and the linters"
  [7]="ROCm 7" [6]="ROCm 6" [wmma]="rocWMMA's test programs (0.6 GB)")

# root_of LAYER: named after its packages, so that a changed list gives a new root.
root_of() {
  local digest
  digest=$({
    [[ -z ${parent_of[$1]} ]] || basename "$(root_of "${parent_of[$1]}")"
    packages_of "$1"
    ! is_rocm "$1" || packages_in unpack "unpack$1" sources
    echo "$suite ${HIPGUIDE_MIRROR:-}"
  } | sha256sum)
  echo "$cache/${1/#[0-9]/rocm$1}-${digest:0:12}"
}

# unpack_host_package NAME: takes a package from the host's own apt sources, without installing it.
unpack_host_package() {
  local state=$cache/host-apt log=$cache/bootstrap.log
  command -v apt-get >/dev/null ||
    die "$1 is missing, and this is not a Debian or Ubuntu machine." \
      "Install $1, or use tools/env/Containerfile."
  say "downloading $1 (under 1 MB) from this machine's apt sources into $cache/host"
  mkdir -p "$state/lists/partial" "$state/unpacked" "$cache/host"
  local apt=(apt-get -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state")
  (cd "$state" && { "${apt[@]}" update || true; } && "${apt[@]}" download "$1" &&
    dpkg-deb --extract "$1"_*.deb unpacked && cp -alf unpacked/. "$cache/host/") >"$log" 2>&1 ||
    explain_failure "$log"
}

debian_keyring() {
  local prefix
  for prefix in "" "$cache/host"; do
    realpath -eq "$prefix/usr/share/keyrings/debian-archive-keyring.gpg" && return
  done
  return 1
}

fetch_host_tools() {
  command -v bwrap >/dev/null || unpack_host_package bubblewrap
  require_namespaces
  command -v mmdebstrap >/dev/null || unpack_host_package mmdebstrap
  debian_keyring >/dev/null || unpack_host_package debian-archive-keyring
  rm -rf "$cache/host-apt"
}

# as_root_in ROOT CMD...: runs CMD with ROOT writable, and as what dpkg takes for root.
as_root_in() {
  local root=$1 user=() pretend=()
  shift
  if ((EUID != 0)); then
    user=(--unshare-user --uid 0 --gid 0)
    pretend=(fakeroot-sysv)
  fi
  bwrap "${user[@]}" --unshare-pid --unshare-ipc --die-with-parent --bind "$root" / \
    --dev /dev --proc /proc --ro-bind "$checkout/tools/env" /mnt --chdir / \
    --ro-bind-try /etc/resolv.conf /etc/resolv.conf --ro-bind-try /etc/hosts /etc/hosts \
    /usr/bin/env -i PATH=/usr/sbin:/usr/bin HOME=/root LC_ALL=C.UTF-8 FAKEROOTDONTTRYCHOWN=1 \
    DEBIAN_FRONTEND=noninteractive http_proxy="${http_proxy:-}" https_proxy="${https_proxy:-}" \
    no_proxy="${no_proxy:-}" "${pretend[@]}" "$@"
}

create_debian() {
  local root=$1 options=$cache/apt-options
  {
    # The host's proxy settings.
    apt-config dump 2>/dev/null | grep -E '^Acquire::(Check-|http)' || true
    echo 'APT::Sandbox::User "root"; Acquire::Retries "3";'
    # Dated snapshots have expired by design.
    [[ -z ${HIPGUIDE_MIRROR:-} ]] || echo 'Acquire::Check-Valid-Until "false";'
  } >"$options"
  # With its --dpkgopt, mmdebstrap would need Python, which a minimal system lacks.
  mmdebstrap --verbose --mode=chrootless --variant=extract --aptopt="$options" \
    --keyring="$(debian_keyring)" --skip=check/chrootless,check/signed-by,cleanup/apt/cache \
    --include='?essential' --include=apt,mawk,fakeroot,ca-certificates \
    "$suite" "$root" ${HIPGUIDE_MIRROR:+"$HIPGUIDE_MIRROR"} </dev/null &&
    ln -s mawk "$root/usr/bin/awk" &&
    printf 'path-exclude=/usr/share/%s/*\n' man locale >"$root/etc/dpkg/dpkg.cfg.d/excludes" &&
    as_root_in "$root" sh -ec 'cd /var/cache/apt/archives
      dpkg --install --force-depends --force-unsafe-io base-passwd_*.deb
      dpkg --install --force-depends --force-unsafe-io ./*.deb'
}

# dpkg replaces files under /usr and never rewrites them, so a root can share its parent's.
copy_root() {
  mkdir "$2" && cp -al "$1/usr" "$2/" && tar -C "$1" --exclude=./usr -cf - . | tar -C "$2" -xf -
}

fill_root() {
  local parent=${parent_of[$1]}
  if [[ -z $parent ]]; then create_debian "$2"; else copy_root "$(root_of "$parent")" "$2"; fi &&
    as_root_in "$2" /mnt/install-packages "$1" </dev/null
}

announce_download() {
  say "downloading ${contents_of[$1]} from Debian $suite into $2"
  say "this happens once, and changes nothing outside that folder. The packages:"
  packages_of "$1" | xargs | fold -s -w 90 | sed 's/^/  /' >&2
}

build_root() {
  local layer=$1 root=$2 partial=$cache/partial log=$cache/bootstrap.log status=0
  rm -rf "$partial"
  (($(free_megabytes) >= megabytes_needed[$layer])) ||
    die "the disk that holds $cache has $(free_megabytes) MB free, and the toolchain needs ${megabytes_needed[$layer]} MB." \
      "Free some space, or set HIPGUIDE_CACHE to a folder on a larger disk."
  fetch_host_tools
  announce_download "$layer" "$root"
  fill_root "$layer" "$partial" 2>&1 | tee "$log" | show_apt_progress || status=$?
  if ((status == 0)); then
    sync --file-system "$partial"
    mv -T "$partial" "$root"
  elif ((status == not_served)); then
    rm -rf "$partial"
    return "$status"
  else
    explain_failure "$log"
  fi
}

# ensure_root LAYER: fails with not_served, or exits with a cause, if there can be none.
ensure_root() {
  local root lock status=0
  root=$(root_of "$1")
  [[ ! -d $root ]] || return 0
  [[ -z ${parent_of[$1]} ]] || ensure_root "${parent_of[$1]}" || return
  [[ $(uname -m) == x86_64 ]] || die "the toolchain needs an x86-64 machine, not $(uname -m)."
  { mkdir -p "$cache" && exec {lock}>"$cache/lock"; } 2>/dev/null ||
    die "cannot write to $cache." "Set HIPGUIDE_CACHE to a folder of yours."
  flock --nonblock "$lock" || {
    say "waiting for another ./guide that is building the toolchain"
    flock "$lock"
  }
  [[ -d $root ]] || build_root "$1" "$root" || status=$?
  exec {lock}>&-
  return "$status"
}
