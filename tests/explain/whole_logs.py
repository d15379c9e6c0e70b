"""Made-up logs of whole jobs, in which the failure is not the only thing printed."""

START = """RCCL version : 2.26.6-HEAD:64f48b6
Librccl path : /opt/rocm/lib/librccl.so.1
n1:4:4 [0] NCCL WARN Missing "iommu=pt" from kernel command line which can lead to a hang!
"""
STEP = "iteration 2/ 1000 | lm loss: 1.1E+01 |\n"
FAULT = "Memory access fault by GPU node-4 (Agent handle: 0x55d0) on address 0x7f12.\n"
ILLEGAL = "RuntimeError: HIP error: an illegal memory access was encountered\n"
FULL = "torch.OutOfMemoryError: HIP out of memory.\n"
TIMEOUT = (
    "[E302 14:17:11.1 ProcessGroupNCCL.cpp:563] Watchdog caught collective operation timeout\n"
)
CAUGHT = "--- Logging error ---\nValueError: I/O operation on closed file.\n"
TOO_LARGE = (
    "OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: 65536.\n"
)
REJECTED = f"E1231 10:00:05.1 402 torch/_inductor/select_algorithm.py:2691] [0/0] {TOO_LARGE}"
TRACEBACK = "Traceback (most recent call last):\n"
ENGINE = '  File "/site-packages/transformer_engine/pytorch/attention.py", line 9, in f\n'
APEX = '  File "/site-packages/apex/optimizers/fused_adam.py", line 9, in step\n'
H100 = "GPU 0: NVIDIA H100\nRuntimeError: CUDA error: an illegal memory access was encountered\n"


def interleaved(label):
    lines = [(3, TRACEBACK), (3, ENGINE), (5, TRACEBACK), (5, APEX), (3, ILLEGAL)]
    return "".join(label.format(rank) + line for rank, line in lines)


def faulting(kernel):
    return f"{START}{FAULT}Kernel Name: {kernel}\n"


# Each log, and the slug of its first answer.
FIRST_ANSWERS = [
    (START + FAULT, "memory-access-fault"),
    (
        f"/site-packages/transformer_engine/a.py:9: FutureWarning: old\n{FAULT}",
        "memory-access-fault",
    ),
    (START + "RESULT tokens_per_s=114054\n", None),
    ("# Avoids HSA_STATUS_ERROR_OUT_OF_RESOURCES\n", None),
    (
        "I0624 10:00:00 Unable to initialize backend 'rocm': Available platform names are: CUDA",
        None,
    ),
    (f"imported {APEX}{STEP}{FAULT}", "memory-access-fault"),
    (
        f"{FAULT}NCCL WARN /rccl/src/socket.cc: Connection closed by remote peer\n",
        "memory-access-fault",
    ),
    (f"{START}{FAULT}Fatal Python error: Aborted\n{ENGINE}", "transformer-engine"),
    (interleaved("[rank{}]: "), "transformer-engine"),
    (interleaved("0: [default{}]:"), "transformer-engine"),
    (interleaved("{}: "), "transformer-engine"),
    (faulting("_Z23ncclDevKernel_Generic_4P11ncclDevComm"), "rccl"),
    (faulting("_ZN4vllm15rms_norm_kernelE"), "vllm"),
    (faulting("_ZN18transformer_engine6kernelE"), "transformer-engine"),
    (faulting("fused_moe_kernel"), "vllm"),
    (START + REJECTED + STEP, None),
    (REJECTED + FULL, "hip-oom"),
    (START + REJECTED + TOO_LARGE, "triton-hopper-config"),
    (f"WARNING: retrying with 32: {FULL}{STEP}", None),
    (f"WARNING: retrying with 32: {FULL}{STEP}{FULL}", "hip-oom"),
    (FULL + STEP, "hip-oom"),  # Buffered output comes late.
    (CAUGHT + STEP + TIMEOUT, "collective-timeout"),
    (STEP + CAUGHT + TIMEOUT, None),
    (START + "AssertionError: global batch size (100) is not divisible by 32\n", None),
    (START + "ModuleNotFoundError: No module named 'wandb'\n", None),
    (START + "json.decoder.JSONDecodeError: Expecting value\n", None),
    (START, "rccl-iommu-hang"),
    (START + "reduced_train_loss: 11.03\n", None),
    (START + "Processed prompts: 100%| 4/4\n", None),
    ("ValueError: Directory /ckpt/llama3-fp8 is not empty\n", None),
    ("ValueError: Invalid repository ID: '/models/Qwen3-MoE-FP8'\n", None),
    ("DEBUG ROCm platform is not available because: no amdsmi\n" + H100, None),
    ("INFO:jax._src.xla_bridge:Unable to initialize backend 'rocm': no plugin\n" + H100, None),
    ("ROCR_VISIBLE_DEVICES=0,1\n" + H100, None),
]
