# Builds the tools, which need no ROCm. HIP code is compiled when it is checked, with the commands
# that its page shows, so one build tree serves every version of ROCm.
cmake_minimum_required(VERSION 3.21...3.24)
include(src/requirements.cmake)
project(hipguide VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Parsing these is most of a small file's compile, so the larger targets precompile them.
set(common_headers <algorithm> <array> <chrono> <filesystem> <format> <functional> <iostream> <map>
  <memory> <mutex> <optional> <ranges> <set> <sstream> <string> <thread> <unordered_map> <vector>)

# What a reader needs; `all` adds the tests and benchmarks.
add_custom_target(tools)

add_subdirectory(src)
add_subdirectory(tools/headers)
add_dependencies(tools hipguide)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
