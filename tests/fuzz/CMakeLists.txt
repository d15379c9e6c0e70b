# ./run builds the fuzzers. This target is never built: it tells clang-tidy how to read them.
file(GLOB harnesses CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_harnesses OBJECT EXCLUDE_FROM_ALL ${harnesses})
target_link_libraries(fuzz_harnesses PRIVATE hipguide_cli hipguide_gpu)
target_include_directories(fuzz_harnesses PRIVATE ${PROJECT_SOURCE_DIR}/src/sim/gpu)
