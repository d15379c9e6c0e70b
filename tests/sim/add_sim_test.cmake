# add_sim_test(NAME SOURCE [OWN_MAIN] [FLAGS flag...] [OPTIONS option...] [NEEDS need...]
#              [COMMAND word...])
#
# Compiles SOURCE with the current ROCm's hipcc when the test runs, since all versions share the build
# tree, and runs it under `hipguide sim OPTIONS`. It is linked with doctest's main() unless it has
# its OWN_MAIN. A COMMAND runs instead, with the program's path in HIP_PROGRAM and in place of {}.
function(add_sim_test name source)
  cmake_parse_arguments(PARSE_ARGV 2 test OWN_MAIN "" "FLAGS;OPTIONS;NEEDS;COMMAND")
  if(NOT test_OWN_MAIN)
    list(APPEND test_FLAGS -x none $<TARGET_OBJECTS:doctest_main>)
  endif()
  if(NOT test_COMMAND)
    set(test_COMMAND $<TARGET_FILE:hipguide> sim ${test_OPTIONS} -- {})
  endif()
  cmake_path(ABSOLUTE_PATH source)
  add_test_needing(${name} rocm ${test_NEEDS}
    -- ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/with-hip-program ${name} ${source}
      -I${PROJECT_SOURCE_DIR}/snippets/include -I${PROJECT_SOURCE_DIR}/snippets/support
      ${test_FLAGS} --then ${test_COMMAND})
  set_tests_properties(${name} PROPERTIES LABELS rocm)
endfunction()
