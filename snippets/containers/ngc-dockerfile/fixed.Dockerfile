# SPDX-License-Identifier: MIT
FROM rocm/pytorch:rocm10.0_ubuntu24.04_py3.12_pytorch_release_2.13.0
ENV PYTORCH_ROCM_ARCH=gfx942
COPY . .
RUN hipcc --offload-arch=gfx942 -c gpu_job.hip
