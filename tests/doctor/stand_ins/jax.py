"""Stands in for JAX, and refuses to start where the real one would do harm or use the CPU."""

import os
from pathlib import Path

from device_array import Array, device_count


def local_devices():
    assert os.environ["JAX_PLATFORMS"] == "rocm"
    assert os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] == "false"
    return list(range(device_count()))


class numpy:
    asarray = list


def device_put(values, device):
    return Array(values, device, Path(__file__).with_name("kernels.co"))


def jit(function):
    return function
