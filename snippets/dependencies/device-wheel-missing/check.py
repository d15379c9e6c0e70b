# SPDX-License-Identifier: MIT
from importlib.metadata import distributions

from case_check import check, finish

versions = {package.name: package.version for package in distributions()}
torch_kernels = versions.get("amd-torch-device-gfx942", "none")
check("torch's kernels for gfx942", torch_kernels, "==", versions["torch"])
check("the libraries' kernels for gfx942", "rocm-sdk-device-gfx942" in versions, "==", True)
finish()
