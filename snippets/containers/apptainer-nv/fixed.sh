#!/bin/sh
# SPDX-License-Identifier: MIT
apptainer exec --contain --bind /dev/kfd,/dev/dri trainer.sif python train.py
