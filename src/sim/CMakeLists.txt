if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/gpu/CMakeLists.txt)
  add_subdirectory(gpu)
  add_subdirectory(driver)
endif()

# The boxes, as rows of {name, text} for `hipguide sim` to include.
file(GLOB box_files CONFIGURE_DEPENDS boxes/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${box_files})
set(box_rows "")
foreach(box_file IN LISTS box_files)
  cmake_path(GET box_file STEM name)
  file(READ ${box_file} text)
  string(APPEND box_rows "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_boxes.inc CONTENT "@box_rows@" @ONLY)

add_library(hipguide_staging INTERFACE)
target_include_directories(hipguide_staging INTERFACE include ${CMAKE_CURRENT_BINARY_DIR}/generated)
