find_package(doctest REQUIRED)

# Link this for doctest's main().
add_library(doctest_main OBJECT ${PROJECT_SOURCE_DIR}/snippets/support/doctest_main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest)

# add_pytest(NAME PATH [LABEL...])
function(add_pytest name path)
  add_test(NAME ${name} COMMAND python3 -m pytest -q -rs ${CMAKE_CURRENT_SOURCE_DIR}/${path})
  set_tests_properties(${name} PROPERTIES LABELS "${ARGN}")
endfunction()

include(sim/add_sim_test.cmake)

add_pytest(snippets snippets)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
