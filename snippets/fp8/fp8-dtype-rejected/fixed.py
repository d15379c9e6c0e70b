# SPDX-License-Identifier: MIT
import torch


def fp8_type() -> torch.dtype:
    if torch.version.hip and torch.cuda.get_device_properties().gcnArchName.startswith("gfx94"):
        return torch.float8_e4m3fnuz
    return torch.float8_e4m3fn  # The OCP format.


def multiply(a: torch.Tensor, b: torch.Tensor, scales: torch.Tensor) -> torch.Tensor:
    a, b = a.to(fp8_type()), b.to(fp8_type())
    return torch._scaled_grouped_mm(a, b.mT, scales, scales, out_dtype=torch.bfloat16)
