add_pytest(scan.binary.compiled test_compiled.py rocm)
add_pytest(scan.binary.containers test_containers.py)
