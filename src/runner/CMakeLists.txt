# A machine with nvcc may have no doctest, so hipguide carries the header.
find_file(DOCTEST_HEADER doctest/doctest.h REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${DOCTEST_HEADER})
file(READ ${DOCTEST_HEADER} text)
file(CONFIGURE OUTPUT generated/doctest_header.inc CONTENT "R\"header(@text@)header\"\n" @ONLY)
set_property(SOURCE nvidia.cpp TARGET_DIRECTORY hipguide_runner
  PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
