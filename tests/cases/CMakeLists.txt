# The cases are listed when ctest starts, so that a new folder is a test with no step in between.
file(GENERATE OUTPUT cases.cmake CONTENT "
set(checkout [[${PROJECT_SOURCE_DIR}]])
set(hipguide [[$<TARGET_FILE:hipguide>]])
set(site_tools ${site_tools})
include([[${CMAKE_CURRENT_SOURCE_DIR}/add_cases.cmake]])
")
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/cases.cmake)
