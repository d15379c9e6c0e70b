foreach(part sources files archives embedded notebooks reports rule_format fp8_formats
    framework_variables)
  add_pytest(scan.${part} test_${part}.py)
endforeach()
