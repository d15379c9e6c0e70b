# SPDX-License-Identifier: MIT
from importlib.metadata import distributions

import triton
from case_check import check, finish

check("import triton gives", triton.WHEEL, "==", "triton==3.7.1+rocm10.0.0")
nvidia = [package.name for package in distributions() if package.name.startswith("nvidia-")]
check("NVIDIA libraries", nvidia, "==", [])
finish()
