# SPDX-License-Identifier: MIT
from importlib.metadata import version

from case_check import check, finish

check("torch", version("torch"), "==", "2.13.0+rocm10.0.0")
check("speech-toolkit", version("speech-toolkit"), ">=", "1.0")
finish()
