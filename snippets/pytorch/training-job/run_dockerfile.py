# SPDX-License-Identifier: MIT
"""Carries out the Dockerfile's ENV and RUN lines here, with no container engine.

In place of the base image, pip gets an environment that holds a stand-in for the ROCm wheel of
PyTorch, and setup.py gets the installed PyTorch on its ROCm branches.
"""

import os
import subprocess
import sys
from pathlib import Path

from local_wheels import ROCM_TORCH, ROCM_TRITON, make_environment

make_environment([f"torch=={ROCM_TORCH}", f"triton=={ROCM_TRITON}"])
TORCH_VERSION = ["env/bin/python", "-c", "import torch; print(torch.WHEEL.split('==')[1], end='')"]

for line in Path("Dockerfile").read_text().splitlines():
    keyword, _, rest = line.partition(" ")
    if keyword == "ENV":
        name, _, value = rest.partition("=")
        os.environ[name] = value
    elif keyword == "RUN":
        print(line, flush=True)
        command = rest.replace("pip ", "env/bin/pip ")
        command = command.replace("setup.py build_ext --inplace", "rocm_build_ext.py setup.py")
        if status := subprocess.call(command, shell=True):
            sys.exit(status)
        version = subprocess.check_output(TORCH_VERSION, text=True)
        if version != ROCM_TORCH:
            sys.exit(f"torch is now {version}, a CUDA build")
