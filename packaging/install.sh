# shellcheck shell=bash disable=SC2154 # Sourced by ./guide, which sets its variables.
# ./guide install. The tree is staged by the toolchain and copied by the host, which sees all of it.

# Where a part of the install waits for its turn, and where the part that it replaces goes.
beside() { echo "${1%/*}/.${1##*/}.$2"; }

# Also after an install that was killed: an old folder goes back if nothing has taken its place.
clear_up_install() {
  local part
  for part in "${parts[@]/#/$prefix/}"; do
    [[ -e $part || ! -e $(beside "$part" old) ]] || mv -T "$(beside "$part" old)" "$part" || continue
    rm -rf "$(beside "$part" new)" "$(beside "$part" old)"
  done
}

# Everything that needs room is done here, while the working install is untouched.
copy_parts() {
  local part
  for part in "${parts[@]}"; do
    [[ -d $staged/$part || ! -d $prefix/$part ]] ||
      die "$prefix/$part is a folder, and no part of hipguide." "Move it, or choose another folder."
    mkdir -p "$prefix/${part%/*}" &&
      cp -RP --preserve=mode,timestamps "$staged/$part" "$(beside "$prefix/$part" new)" || return
  done
}

# An earlier folder goes whole, so that no case outlives its removal.
swap_parts() {
  local part
  for part in "${parts[@]/#/$prefix/}"; do
    [[ ! -d $part ]] || mv -T "$part" "$(beside "$part" old)" || return
    mv -fT "$(beside "$part" new)" "$part" || return
  done
}

install_into() {
  local home lock
  if [[ $# == 1 && $1 == --prefix=* ]]; then set -- --prefix "${1#*=}"; fi
  [[ $# == 2 && $1 == --prefix && -n $2 ]] ||
    die "install needs a folder, such as: ./guide install --prefix ~/.local"
  # No shell expands the tilde in --prefix=~/x.
  prefix=$(realpath -m -- "${2/#\~\//$HOME/}")
  home=$prefix/lib/hipguide
  mkdir -p "$prefix/lib" 2>/dev/null && [[ -w $prefix && -w $prefix/lib ]] ||
    die "cannot write to $prefix." "Choose a folder of yours, such as ~/.local."
  [[ ! -e $home || (-d $home/snippets && -f $home/bin/hipguide) ]] ||
    die "$home exists, and is not an installed hipguide." "Move it, or choose another folder."

  build installable
  staged=$(mktemp -d "$checkout/build/staged-XXXXXX")
  parts=()
  trap 'trap "" INT TERM HUP; clear_up_install; rm -rf "$staged"' EXIT
  with_tools "$rocm" build "$checkout/packaging/stage" "$staged" ||
    die "could not lay the files out in $checkout/build. $prefix is as it was."
  exec {lock}<"$prefix/lib"
  flock "$lock" || true # NFS cannot lock a folder.
  mapfile -t parts < <(find "$staged" -mindepth 1 \( -name hipguide -o ! -type d \) -prune -printf '%P\n')
  clear_up_install
  copy_parts || die "could not copy everything into $prefix. An earlier install there is untouched."
  trap '' INT TERM HUP
  swap_parts || die "could not put everything in its place in $prefix."
  say "installed $prefix/bin/hipguide"
  [[ :$PATH: == *":$prefix/bin:"* ]] || say "$prefix/bin is not on your PATH"
}
