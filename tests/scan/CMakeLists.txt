foreach(part sources files reports rule_format fp8_formats)
  add_pytest(scan.${part} test_${part}.py)
endforeach()
