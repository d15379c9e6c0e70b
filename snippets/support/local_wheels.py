# SPDX-License-Identifier: MIT
"""Makes two package indexes and a virtual environment, so that real pip can work offline.

`python3 local_wheels.py NAME==VERSION...` writes indexes/default/, indexes/rocm/ and env/, in which
the named wheels are already installed. env/bin/pip reads no configuration, uses the first index,
and gives requirements files the second as ${ROCM_INDEX}.

The wheels are stand-ins: they have the names, version labels and requirements of their kind, and
hold one file that says which wheel wrote it.
"""

import shlex
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

ROCM_TORCH = "2.13.0+rocm10.0.0"
ROCM_TORCHVISION = "0.28.0+rocm10.0.0"
ROCM_TRITON = "3.7.1+rocm10.0.0"
DEVICE_EXTRA = "device-gfx942"
WITH_EXTRA = f'; extra == "{DEVICE_EXTRA}"'

# Each wheel, with its requirements.
INDEXES = {
    "default": {
        "torch==2.8.0": ["triton==3.4.0", "nvidia-cublas-cu12"],
        "torch==2.13.0": ["triton==3.7.1", "nvidia-cublas-cu12"],
        "torch==2.14.0": ["triton==3.8.0", "nvidia-cublas-cu12"],
        "torchvision==0.28.0": ["torch==2.13.0"],
        "triton==3.4.0": [],
        "triton==3.7.1": [],
        "triton==3.8.0": [],
        "nvidia-cublas-cu12==12.8.4.1": [],
        "speech-toolkit==1.0": ["torch>=2.8"],
        "speech-toolkit==2.0": ["torch>=2.14"],
        "text-toolkit==1.0": [],
    },
    "rocm": {
        f"torch=={ROCM_TORCH}": [
            f"triton=={ROCM_TRITON}",
            f"amd-torch-device-gfx942=={ROCM_TORCH}{WITH_EXTRA}",
        ],
        f"torchvision=={ROCM_TORCHVISION}": [
            "torch==2.13.0",
            f"amd-torchvision-device-gfx942=={ROCM_TORCHVISION}{WITH_EXTRA}",
        ],
        f"triton=={ROCM_TRITON}": [],
        f"amd-torch-device-gfx942=={ROCM_TORCH}": ["rocm-sdk-device-gfx942==10.0.0"],
        f"amd-torchvision-device-gfx942=={ROCM_TORCHVISION}": [],
        "rocm-sdk-device-gfx942==10.0.0": [],
        # Triton's name beside older ROCm wheels.
        "pytorch-triton-rocm==3.5.1": [],
    },
}

# Where a wheel's package is not named after it.
PACKAGES = {"pytorch-triton-rocm": "triton"}


def write_wheel(index: Path, pin: str, requirements: list[str]) -> Path:
    name, version = pin.split("==")
    stem = name.replace("-", "_")
    info = f"{stem}-{version}.dist-info"
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    fields += [f"Requires-Dist: {requirement}" for requirement in requirements]
    if any(requirement.endswith(WITH_EXTRA) for requirement in requirements):
        fields.append(f"Provides-Extra: {DEVICE_EXTRA}")
    files = {
        f"{PACKAGES.get(name, stem)}/__init__.py": f"WHEEL = {pin!r}\n",
        f"{info}/METADATA": "\n".join(fields) + "\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    wheel = index / name / f"{stem}-{version}-py3-none-any.whl"
    wheel.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    with (wheel.parent / "index.html").open("a") as page:
        page.write(f'<a href="{wheel.name}">{wheel.name}</a>\n')
    return wheel


def make_environment(installed: list[str]) -> None:
    wheels = {
        pin: write_wheel(Path("indexes", index), pin, requirements)
        for index, listing in INDEXES.items()
        for pin, requirements in listing.items()
    }
    if unknown := set(installed) - set(wheels):
        sys.exit(f"no index has {', '.join(sorted(unknown))}")
    env = Path("env").absolute()
    venv.create(env, symlinks=True)
    for pin in installed:
        with zipfile.ZipFile(wheels[pin]) as archive:
            archive.extractall(sysconfig.get_path("purelib", "venv", {"base": str(env)}))

    pip_runner = metadata.distribution("pip").locate_file("pip/__pip-runner__.py")
    command = ["env", "PIP_CONFIG_FILE=/dev/null", "PIP_DISABLE_PIP_VERSION_CHECK=1"]
    indexes = Path("indexes").absolute().as_uri()
    command += [f"PIP_INDEX_URL={indexes}/default", f"ROCM_INDEX={indexes}/rocm"]
    command += [str(env / "bin/python"), str(pip_runner)]
    (env / "bin/pip").write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    (env / "bin/pip").chmod(0o755)


if __name__ == "__main__":
    make_environment(sys.argv[1:])
