# SPDX-License-Identifier: MIT
FROM rocm/pytorch:rocm10.0_ubuntu24.04_py3.12_pytorch_release_2.13.0
ENV TORCH_CUDA_ARCH_LIST=9.0
COPY . .
RUN nvcc -arch=sm_90 -x cu -c gpu_job.hip
