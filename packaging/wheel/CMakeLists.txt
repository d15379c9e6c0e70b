# What scikit-build-core builds: the installed tree, laid out as a wheel. The tree is STAGED if that
# is given. Otherwise this machine's compiler makes it, or failing that the toolchain of ./guide.
cmake_minimum_required(VERSION 3.24)
project(hipguide_wheel LANGUAGES NONE)
cmake_path(SET checkout NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

function(stage_with_own_toolchain why)
  # pip hides a build's output, and a download of this size should not come as a surprise.
  execute_process(COMMAND bash -c [[
      set -o pipefail
      { : >/dev/tty; } 2>/dev/null && terminal=/dev/tty || terminal=/dev/null
      {
        echo "hipguide: this machine's compiler and libraries do not suffice, so ./guide builds it"
        HIPGUIDE_OWN_TOOLCHAIN=1 "$0" install --prefix "$1"
      } 2>&1 | tee >(grep --line-buffered -v -e '^\[' -e '^-- ' -e "$1" >$terminal)
    ]] ${checkout}/guide ${STAGED} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    string(REGEX REPLACE "^[^\n]*\n(.*)\n  Or let a checkout.*" "\\1" why "${why}")
    string(REGEX REPLACE "\n+" "\n" why "${why}")
    message(FATAL_ERROR "./guide could not build hipguide, for the reason above. Mend that, or "
      "give this machine what it needs:\n${why}")
  endif()
endfunction()

if(NOT STAGED)
  set(STAGED ${PROJECT_BINARY_DIR}/staged)
  set(tree ${PROJECT_BINARY_DIR}/tree)
  file(REMOVE_RECURSE ${STAGED})
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${checkout} -B ${tree} -G ${CMAKE_GENERATOR}
      -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DBUILD_TESTING=OFF
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE refusal)
  if(status EQUAL 0)
    execute_process(COMMAND ${CMAKE_COMMAND} --build ${tree} COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${CMAKE_COMMAND} --install ${tree} --strip --prefix ${STAGED}
      OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  else()
    stage_with_own_toolchain("${refusal}")
  endif()
endif()

# A wheel holds no links, so the Python package stands for bin/hipguide.
install(DIRECTORY ${STAGED}/lib/hipguide DESTINATION . USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${STAGED}/include ${STAGED}/share DESTINATION ${SKBUILD_DATA_DIR})
