# shellcheck shell=bash
# Reads packages.txt.

package_list=$(dirname "${BASH_SOURCE[0]}")/packages.txt

# The status of install-packages when the mirror has dropped a version of ROCm.
# shellcheck disable=SC2034
readonly not_served=69

# packages_in GROUP...: one package a line.
packages_in() {
  local group
  for group; do sed -n "s/^$group: *//p" "$package_list"; done | tr -d '\r' | tr -s ' ' '\n'
}

is_rocm() { [[ $1 == [0-9] ]]; }

# packages_of build|docs|base|7|6|wmma: what a layer installs.
packages_of() {
  case $1 in
    build | docs | wmma) packages_in "$1" ;;
    base) packages_in lint cases tests ;;
    *) packages_in rocm "rocm$1" ;;
  esac
}
