find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(STATIC_DEPENDENCIES REQUIRED re2 libmd libzstd zlib)
# Only what support/archive.cpp uses. libarchive.pc would add libxml2, and with it ICU.
list(APPEND STATIC_DEPENDENCIES_STATIC_LIBRARIES archive bz2 lzma nettle)
find_path(ARCHIVE_INCLUDE_DIR archive_entry.h REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

# What reads logs, source trees and manifests is optimised. The rest waits on other programs, and
# builds in half the time as it is.
file(GLOB hot_sources CONFIGURE_DEPENDS binary/*.cpp explain/*.cpp scan/*.cpp
  catalog/scan_rules.cpp support/text.cpp support/toml_table.cpp)
list(FILTER hot_sources EXCLUDE REGEX "scan/(report|scan).cpp$")
file(GLOB other_sources CONFIGURE_DEPENDS */*.cpp)
list(REMOVE_ITEM other_sources ${hot_sources})
add_library(hipguide_hot OBJECT ${hot_sources})
target_compile_options(hipguide_hot PRIVATE -O2)
add_library(hipguide_cli STATIC ${other_sources} $<TARGET_OBJECTS:hipguide_hot>)

foreach(part hipguide_hot hipguide_cli)
  target_include_directories(${part} PUBLIC . PRIVATE ${ARCHIVE_INCLUDE_DIR} ${TOML_INCLUDE_DIR})
  target_link_libraries(${part} PUBLIC hipguide_staging nlohmann_json::nlohmann_json)
  target_precompile_headers(${part} PRIVATE ${common_headers} <re2/re2.h> <nlohmann/json.hpp>)
endforeach()
target_link_libraries(hipguide_cli PUBLIC
  "$<LINK_GROUP:RESCAN,${STATIC_DEPENDENCIES_STATIC_LIBRARIES}>")
# Static, so that one binary runs in every lane and on the host.
option(HIPGUIDE_STATIC "Link hipguide statically, so that it runs anywhere" ON)
if(HIPGUIDE_STATIC)
  target_link_options(hipguide_cli INTERFACE -static)
else()
  # Only the static libstdc++ has the demangler that binary/kernels.cpp calls.
  target_link_options(hipguide_cli INTERFACE -static-libstdc++)
endif()

# doctor carries its two helpers inside the binary. ccache does not see what the assembler includes.
set(probe ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/hipguide-probe)
set(inventory ${CMAKE_CURRENT_SOURCE_DIR}/doctor/inventory.py)
add_library(hipguide_helpers OBJECT doctor/embedded/files.cpp)
add_dependencies(hipguide_helpers hipguide-probe)
set_target_properties(hipguide_helpers PROPERTIES CXX_COMPILER_LAUNCHER "")
target_compile_definitions(hipguide_helpers PRIVATE PROBE="${probe}" INVENTORY="${inventory}")
set_source_files_properties(doctor/embedded/files.cpp PROPERTIES OBJECT_DEPENDS "${probe};${inventory}")
target_sources(hipguide_cli PRIVATE $<TARGET_OBJECTS:hipguide_helpers>)

add_executable(hipguide main.cpp)
target_link_libraries(hipguide PRIVATE hipguide_cli CLI11::CLI11)
target_compile_definitions(hipguide PRIVATE HIPGUIDE_VERSION="${PROJECT_VERSION}")
