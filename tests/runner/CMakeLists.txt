add_executable(runner_test shortcuts_test.cpp target_test.cpp)
target_link_libraries(runner_test PRIVATE hipguide_runner doctest_main)
add_test(NAME runner.units COMMAND runner_test)

add_pytest(runner . NEEDS rocm)
