find_package(doctest REQUIRED)

# Link this for doctest's main().
add_library(doctest_main OBJECT ${PROJECT_SOURCE_DIR}/snippets/support/doctest_main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest)

# add_test_needing(NAME [NEED...] -- COMMAND...): see ./needs.
function(add_test_needing name)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/needs ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

set(site_tools doxygen python:sphinx python:myst_parser python:breathe python:sphinx_design
  python:sphinx_copybutton python:furo)

# add_pytest(NAME PATH [LABEL...] [NEEDS NEED...]). The label `rocm` is also a need.
function(add_pytest name path)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "" NEEDS)
  set(labels ${test_UNPARSED_ARGUMENTS})
  if(rocm IN_LIST labels)
    list(APPEND test_NEEDS rocm)
  endif()
  add_test_needing(${name} python:pytest ${test_NEEDS}
    -- python3 -m pytest -q -rs ${CMAKE_CURRENT_SOURCE_DIR}/${path})
  set_tests_properties(${name} PROPERTIES LABELS "${labels}")
endfunction()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/CTestCustom.cmake
  CONTENT [[set(CTEST_CUSTOM_POST_TEST "\"@CMAKE_CURRENT_SOURCE_DIR@/why-skipped\"")]] @ONLY)

include(sim/add_sim_test.cmake)

add_pytest(snippets snippets)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
