# Run by ctest: a test for each case, labelled by chapter and evidence, and then the site's build.
set(ENV{HIPGUIDE_ROOT} ${checkout})
execute_process(COMMAND ${hipguide} list --json OUTPUT_VARIABLE catalog COMMAND_ERROR_IS_FATAL ANY)

string(JSON count LENGTH "${catalog}" cases)
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  string(JSON case GET "${catalog}" cases ${index})
  string(JSON id GET "${case}" id)
  string(JSON evidence GET "${case}" expected_evidence)
  string(REGEX MATCHALL "[a-z0-9]+" evidence "${evidence}")
  string(REGEX REPLACE "/.*" "" chapter ${id})
  add_test(${id} ${hipguide} check ${id})
  set_tests_properties(${id} PROPERTIES LABELS "rocm;case;${chapter};${evidence}"
    SKIP_REGULAR_EXPRESSION "\n0 passed, 0 failed, 1 skipped" FIXTURES_SETUP results)
endforeach()

string(REGEX REPLACE "([0-9]+) *" "--rocm=\\1;" lanes "$ENV{HIPGUIDE_ROCMS}")
add_test(site-build ${checkout}/tools/env/build-site ${lanes})
set_tests_properties(site-build PROPERTIES FIXTURES_REQUIRED results FIXTURES_SETUP site)
