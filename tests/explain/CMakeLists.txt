foreach(part samples input ranking rocm10)
  add_pytest(explain.${part} test_${part}.py)
endforeach()
