add_executable(runner_test runner/shortcuts_test.cpp runner/target_test.cpp)
target_link_libraries(runner_test PRIVATE hipguide_runner doctest_main)
add_test(NAME cli-runner-units COMMAND runner_test)

add_pytest(cli-catalog catalog)
add_pytest(cli-runner runner NEEDS rocm)
add_pytest(cli-layers test_layers.py)
