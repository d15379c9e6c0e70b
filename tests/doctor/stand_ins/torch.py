"""Stands in for a ROCm wheel: it names gfx942 whichever kernels are installed beside it."""

from pathlib import Path

from device_array import Array, device_count


class _C:
    @staticmethod
    def _cuda_getArchFlags():
        return "gfx90a gfx942 gfx950"


class cuda:
    device_count = staticmethod(device_count)

    @staticmethod
    def is_available():
        return device_count() > 0


def tensor(values, device):
    return Array(values, int(device.removeprefix("cuda:")), Path(__file__).with_name("kernels.co"))
