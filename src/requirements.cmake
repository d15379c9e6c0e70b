# Names everything that the build lacks, in one message. This comes before project(), which would
# stop at the first of the compiler and Ninja.
option(HIPGUIDE_STATIC "Link hipguide statically, so that it runs anywhere" ON)
option(BUILD_TESTING "Build the tests" ON)
if(CMAKE_TOOLCHAIN_FILE) # It has search paths of its own, and has not been read yet.
  return()
endif()

cmake_host_system_information(RESULT platform QUERY OS_NAME OS_PLATFORM)
if(NOT platform STREQUAL "Linux;x86_64")
  message(FATAL_ERROR "hipguide builds only on x86-64 Linux.")
endif()

set(missing "")
set(prefixes ${CMAKE_PREFIX_PATH} $ENV{CMAKE_PREFIX_PATH} /usr/local /usr)
string(REPLACE ":" ";" prefixes "${prefixes}")

function(require_program name)
  find_program(found NAMES ${ARGN} ${name} NO_CACHE)
  if(NOT found)
    set(missing ${missing} ${name} PARENT_SCOPE)
  endif()
endfunction()

# require_library(NAME HEADER [STATIC_LIBRARY])
function(require_library name header)
  find_file(found_header ${header} PATHS ${prefixes} PATH_SUFFIXES include NO_CACHE)
  find_file(found_archive lib${ARGN}.a PATHS ${prefixes}
    PATH_SUFFIXES lib lib64 lib/x86_64-linux-gnu NO_CACHE)
  if(NOT found_header)
    set(missing ${missing} ${name} PARENT_SCOPE)
  elseif(ARGN AND HIPGUIDE_STATIC AND NOT found_archive)
    set(missing ${missing} "a static ${name}" PARENT_SCOPE)
  endif()
endfunction()

separate_arguments(compiler UNIX_COMMAND "$ENV{CXX}")
if(CMAKE_CXX_COMPILER)
  set(compiler ${CMAKE_CXX_COMPILER})
elseif(compiler STREQUAL "")
  set(compiler c++)
endif()
execute_process(COMMAND ${compiler} -std=c++20 -x c++ -E -include format /dev/null
  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
if(NOT status EQUAL 0)
  list(APPEND missing "a C++20 compiler with <format> (g++ 13 or later)")
endif()
if(CMAKE_VERSION VERSION_LESS 3.24)
  list(APPEND missing "CMake 3.24 or later")
endif()
if(CMAKE_GENERATOR STREQUAL Ninja)
  require_program(ninja ${CMAKE_MAKE_PROGRAM} ninja-build)
endif()
require_library(bzip2 bzlib.h bz2)
require_library(CLI11 CLI/CLI.hpp)
require_library(cmark-gfm cmark-gfm.h cmark-gfm)
require_library(cmark-gfm-extensions cmark-gfm-core-extensions.h cmark-gfm-extensions)
require_library(doctest doctest/doctest.h)
require_library(libarchive archive_entry.h archive)
require_library(liblzma lzma.h lzma)
require_library(libmd sha2.h md)
require_library(nettle nettle/aes.h nettle)
require_library(nlohmann-json nlohmann/json.hpp)
require_library(RE2 re2/re2.h re2)
require_library(toml++ toml++/toml.h)
require_library(zlib zlib.h z)
require_library(zstd zstd.h zstd)
if(BUILD_TESTING)
  require_program(python3)
endif()

if(missing)
  file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../tools/env/packages.txt packages REGEX "^build:")
  list(TRANSFORM packages REPLACE "^build: *" "")
  list(JOIN packages " " packages)
  list(JOIN missing ", " missing)
  message(FATAL_ERROR
    "To build hipguide, this machine lacks: ${missing}.\n"
    "On Ubuntu 24.04, Debian 13 or later, run:\n"
    "  sudo apt-get install ${packages}\n"
    "Or let a checkout download a toolchain of its own, which needs no root:\n"
    "  HIPGUIDE_OWN_TOOLCHAIN=1 ./guide build\n")
endif()
