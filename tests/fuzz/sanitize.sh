# shellcheck shell=bash
# Builds with clang's sanitisers, from the top of the checkout.

compiler=$(command -v clang++-22) || {
  echo "there is no clang++-22: run this with ./guide exec" >&2
  exit 2
}

# compile FOLDER FLAGS SOURCE...: sets `objects`. The compiler cache spares what has not changed.
compile() {
  local folder=$1 flags source
  read -ra flags <<<"$2"
  shift 2
  objects=()
  for source; do
    objects+=("$folder/$source.o")
    mkdir -p "$(dirname "$folder/$source")"
  done
  printf '%s\n' "$@" | xargs -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" -I{} \
    ccache "$compiler" -std=c++20 -O1 -gline-tables-only -fno-omit-frame-pointer -w \
    -Isrc -Isrc/sim/include -Isrc/sim/gpu -Isrc/sim/gpu/include \
    "${flags[@]}" -c {} -o "$folder/{}.o"
}

if symbolizer=$(command -v llvm-symbolizer-22); then
  export ASAN_SYMBOLIZER_PATH=$symbolizer TSAN_SYMBOLIZER_PATH=$symbolizer
fi
