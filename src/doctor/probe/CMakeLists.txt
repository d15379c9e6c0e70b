# It runs on the reader's machine, so it may need nothing but glibc 2.34: no C++ runtime, no ROCm.
add_executable(hipguide-probe probe.cpp)
target_compile_options(hipguide-probe PRIVATE -Os -fno-exceptions -fno-rtti)
target_link_options(hipguide-probe PRIVATE -s LINKER:--as-needed)
