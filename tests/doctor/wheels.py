"""Python environments whose packages are a few files each."""

import shutil
import sys
from pathlib import Path

from doctor.harness import examine

STAND_INS = Path(__file__).with_name("stand_ins")
NAMES_TARGETS = "class _C:\n    _cuda_getArchFlags = lambda: {targets!r}\n"


class Site:
    """Laid out as a virtual environment."""

    def __init__(self, prefix):
        self.folder = prefix / "lib/python3.12/site-packages"
        self.folder.mkdir(parents=True)
        self.python = prefix / "bin/python3"
        self.python.parent.mkdir()
        # -S hides the packages of the interpreter that runs the tests.
        script = f'#!/bin/sh\nPYTHONPATH="{self.folder}" exec {sys.executable} -S "$@"\n'
        self.python.write_text(script)
        self.python.chmod(0o755)

    def add(self, name, version="1.0", files=None, requires=()):
        files = files or {}
        info = f"{name}-{version}.dist-info"
        fields = [f"Name: {name}", f"Version: {version}"]
        fields += [f"Requires-Dist: {entry}" for entry in requires]
        extra = {
            f"{info}/METADATA": "\n".join(fields) + "\n",
            f"{info}/RECORD": "".join(f"{path},,\n" for path in files),
        }
        for path, text in (files | extra).items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_text(text)

    def add_torch(
        self,
        version="2.9.1",
        *,
        hip="7.2.26015",
        rocm=None,
        cuda=None,
        code=None,
        targets="gfx90a gfx942",
        requires=(),
    ):
        constants = f"__version__ = {version!r}\ncuda: Optional[str] = {cuda!r}\n"
        files = {
            "torch/version.py": f"{constants}hip = {hip!r}\nrocm = {rocm!r}\n",
            "torch/__init__.py": code or NAMES_TARGETS.format(targets=targets),
        }
        self.add("torch", version, files, requires)

    def add_split_torch(self, *targets):
        """As `pip install torch[device-TARGET]` leaves it, but for rocm-sdk-core."""
        version = "2.13.0+rocm10.0.0"
        extra = f'amd-torch-device-gfx942=={version}; extra == "device-gfx942"'
        self.add_torch(version, hip="7.15.26333", requires=[extra])
        self.add("rocm_sdk_libraries", "10.0.0")
        for target in targets:
            self.add(f"amd_torch_device_{target}", version)
            self.add(f"rocm_sdk_device_{target}", "10.0.0")

    def add_jax(self, version="0.11.1", rocm=10, plugin=None, known=(10, 7, 60)):
        names = [f"jax_rocm{major}_plugin" for major in known]
        support = f"_PLUGIN_MODULE_NAMES = {{'rocm': {names}}}\n"
        self.add("jax", version, {"jax/__init__.py": ""})
        self.add("jaxlib", version, {"jaxlib/__init__.py": "", "jaxlib/plugin_support.py": support})
        for part in ("plugin", "pjrt") if rocm else ():
            self.add(f"jax_rocm{rocm}_{part}", plugin or version)

    def make_launch(self, framework, code_object):
        """Gives an added torch or jax the code of its stand-in."""
        shutil.copy(STAND_INS / "device_array.py", self.folder)
        shutil.copy(STAND_INS / f"{framework}.py", self.folder / framework / "__init__.py")
        shutil.copy(code_object, self.folder / framework / "kernels.co")

    def set_variable(self, name, value):
        """For the interpreter alone, out of doctor's sight."""
        self.python.write_text(self.python.read_text().replace(" exec ", f" {name}={value} exec "))

    def examine(self, box="mi300x", *options, **keywords):
        return examine(box, "--python", self.python, *options, **keywords)
