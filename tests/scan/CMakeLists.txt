foreach(part sources files archives embedded notebooks reports fp8_formats framework_variables
    hazards training relevance installs statements launchers)
  add_pytest(scan.${part} test_${part}.py)
endforeach()
add_pytest(scan.rule_format test_rule_format.py NEEDS rocm)
add_pytest(scan.kernels test_kernels.py NEEDS rocm)
add_subdirectory(binary)
