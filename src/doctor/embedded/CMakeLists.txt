# doctor carries its two helpers inside the binary. ccache does not see what the assembler includes.
set(probe ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/hipguide-probe)
set(inventory ${PROJECT_SOURCE_DIR}/src/doctor/inventory.py)
add_library(hipguide_helpers OBJECT files.cpp)
add_dependencies(hipguide_helpers hipguide-probe)
set_target_properties(hipguide_helpers PROPERTIES CXX_COMPILER_LAUNCHER "")
target_compile_definitions(hipguide_helpers PRIVATE PROBE="${probe}" INVENTORY="${inventory}")
set_source_files_properties(files.cpp PROPERTIES OBJECT_DEPENDS "${probe};${inventory}")
target_sources(hipguide_doctor PRIVATE $<TARGET_OBJECTS:hipguide_helpers>)
