# SPDX-License-Identifier: MIT
import torch
from case_check import check, finish, load_subject
from rocm_branches import take_rocm_branches

take_rocm_branches()

# Meta tensors go through an operator's argument checks, and compute nothing.
experts = torch.empty(2, 32, 32, device="meta")
scales = torch.empty(2, 32, device="meta")
product = load_subject().multiply(experts, experts, scales)
check("the product's shape", list(product.shape), "==", [2, 32, 32])
finish()
