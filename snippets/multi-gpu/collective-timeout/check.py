# SPDX-License-Identifier: MIT
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import torch
import torch.distributed as dist
from case_check import check, finish, load_subject

subject = load_subject()
store = dist.HashStore()
losses = [1.0, float("nan")]


def join(rank: int) -> dist.ProcessGroupGloo:
    return dist.ProcessGroupGloo(store, rank, len(losses), timedelta(seconds=3))


def run(group: dist.ProcessGroupGloo, loss: float) -> str:
    try:
        return str(subject.step(group, torch.tensor([loss])))
    except RuntimeError as error:
        if "Timed out" not in str(error):
            raise
        return "timed out"


with ThreadPoolExecutor(len(losses)) as ranks:
    groups = list(ranks.map(join, range(len(losses))))
    for rank, outcome in enumerate(ranks.map(run, groups, losses)):
        check(f"rank {rank}", outcome, "==", "skipped")
# Gloo's workers need Python to free a tensor, so a group left until exit can hang the process.
del groups
finish()
