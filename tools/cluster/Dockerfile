# Adds doctor to a training image. Build it in a folder that holds hipguide.
FROM rocm/pytorch:rocm10.0_ubuntu24.04_py3.12_pytorch_release_2.13.0
COPY hipguide /usr/local/bin/hipguide
# No kernel runs, since the job holds the GPUs. ROCm is found in the environment on PATH.
HEALTHCHECK CMD ["hipguide", "doctor", "--no-kernel", "--quiet", "--timeout", "10"]
