// Patterns for kinds of line, which belong to no case or component.
#pragma once

namespace hipguide::sign {

inline constexpr const char* rocm =
    R"(rocm|ROC[mMRk]|\bHIP(\b|_|BLAS|RTC|CC)|\bhip(cc|ify|rtc|blas|cub|fft|rand|sparse|solver))"
    R"(|\bhip[A-Z][a-zA-Z]|[./_]hip(\b|_)|\bhip[_/]|gfx(9|1[0-3])|amd(gpu|gcn|hip|smi|-smi|hsa))"
    R"(|AMDGPU|AMDGCN|AMD GPU|Radeon|Instinct|\bMI[123][0-9][0-9]|/dev/kfd|\bHSA_|RCCL|rccl)"
    R"(|\bHIP[a-z]|3c103hip|\bHip[A-Z]|AMD_SERIALIZE_KERNEL|Hardware limit: 163840)"
    R"(|roc(BLAS|blas|PRIM|prim|Thrust|wmma|prof)|MIOpen|miopen|\baiter\b|GPU node-)"
    R"(|\broc(fft|FFT|rand|RAND|sparse|SPARSE|solver|SOLVER|tracer))";
// nvcc gives the line in brackets, so this is most often HIP's compiler.
inline constexpr const char* clang_error_in_kernel = R"(\.cuh?:\d+:\d+: error)";
// Reports of the environment, Slurm, and the start of vLLM, JAX and ollama name ROCm anywhere.
inline constexpr const char* absent_rocm =
    R"((ROCM|HIP|MIOpen|ROCm).*: (N/A|None|Not Set|Disabled|Could not collect))"
    R"(|HIP_VISIBLE_DEVICES: HSA_OVERRIDE_GFX_VERSION: |Dynamic LLM libraries)"
    R"(|if ROCm platform is available|ROCm platform is not available|^ROCR_VISIBLE_DEVICES=)"
    R"(|^(INFO|I\d{4} ).*Unable to initialize backend 'rocm')";

// Only what takes NVIDIA's hardware or compiler: a CUDA wheel on an AMD machine says CUDA too.
inline constexpr const char* nvidia =
    R"(GeForce|NVIDIA (RTX|Tesla|G?[ABHLT][0-9])|Tesla [KPTV][0-9]|NVIDIA-SMI [0-9]|nvcc fatal)"
    R"(|ptxas (error|fatal|info)|nvlink (error|fatal)|\.(cuh?|h|hpp)\([0-9]+\): error[: ][^C])"
    R"(|NCCL version \S+\+cuda|cudaDriverVersion|when compiling for sm_|TORCH_USE_CUDA_DSA)"
    R"(|passing CUDA_LAUNCH_BLOCKING|Search for .cudaError|Triton Error \[CUDA\]|NVRM: Xid|nvmlDev)"
    R"(|Hardware limit: (49152|101376|166912|232448)|\bCUDA_ERROR_(ILLEGAL|LAUNCH|OUT_OF)|\bsm_\d+ is)"
    R"(|CUDNN_STATUS_|cuDNN (error|Error|[Ff]rontend)|c10/cuda/CUDA\w+\.cpp|tmpxft_)"
    R"(|cudaError(NoKernel|Invalid|Illegal|Launch|Memory)\w*: |== cudaSuccess \(|command '\S*nvcc' failed)"
    R"(|\.cuh?( at line|\(\d+\): CUDA)|in file \S+\.cu$|transport/nvls\.cc|on a platform CUDA)"
    R"(|libkineto::Cupti|/libtorch_cuda(_cpp|_cu)?\.so\)|GPU has capability \([78],|detected platform cuda)"
    R"(|__cudaRegisterLinkedBinary|when calling .cublas|platform names are: CUDA)";

// A CUDA build of PyTorch, or a call of nvcc, shows NVIDIA too, unless its parts are missing.
inline constexpr const char* cuda_build = R"(\d\+cu1\d\d\b|bin/nvcc -)";
inline constexpr const char* missing_nvidia =
    R"(no NVIDIA driver|No CUDA GPUs|libcuda\.so|available\W{1,3}False|nvcc was not found|CUDA_HOME)"
    R"(|driver version is insufficient|not able to use GPU|nvcc: (No such|.*not found))";

inline constexpr const char* ordinary_bug =
    R"(\b(Value|Key|Index|Type|Name|Attribute|Syntax|ZeroDivision|FileNotFound|Permission)Error: )"
    R"(|shapes cannot be multiplied|size mismatch for |must match the size of tensor)";

// An exception's last line. One that matches `about_gpus` too is no plain one.
inline constexpr const char* raised = R"(^[\w.]+(Error|Exception): )";
inline constexpr const char* about_gpus =
    "NCCL|CUDA|cuda[A-Z]|GPU|[Kk]ernel|[Aa]ttention|[Ss]ignal";

// An exception that a program reports as it goes on.
inline constexpr const char* logged_error =
    R"((\b(WARN(ING)?|INFO)\b|[Rr]etrying|[Ii]gnoring).*\wError[:(])";

// Inductor tries several kernels, and reports each that does not fit.
inline constexpr const char* rejected_candidate =
    R"(select_algorithm\.py:\d+\] .*out of resource|out of resource.*Ignoring this choice)";

// An error that is only mentioned: it was caught, or this is a line of source.
inline constexpr const char* survived =
    R"(\b(WARN(ING)?|INFO|DEBUG)\b.*Error|[Ww]arning\b|\(\w+Error[:(]|^(raise|except|#) )"
    R"(|[Ii]gnor(ed|ing)|[Ss]kipp(ed|ing)|[Ff]alling back|tainting kernel|register \w+ factory|amdgpu\.ids)";

inline constexpr const char* progress =
    R"((\b|train_|val_)loss'?[:=] ?\d|Application startup complete|Avg bus bandwidth)"
    R"(|[Tt]hroughput\b.{0,30}: ?\d|Processed prompts: 100%|\btokens_per_s\w*[=:] ?\d)";

// A kernel went wrong, and the message does not say whose it was.
inline constexpr const char* fault =
    R"(Memory access fault by|Memory Fault Error|illegal memory access|hipErrorIllegalAddress)"
    R"(|HSA_STATUS_ERROR_(MEMORY_|EXCEPTION)|unspecified launch failure)";

// An error that is about the GPU, whoever raised it.
inline constexpr const char* gpu_error =
    R"((Runtime|Assertion|NotImplemented|Accelerator)Error: .*(\b(HIP|ROC[Mm]|CUDA|gfx\d+|[Kk]ernels?|FP8|fp8))"
    R"(|\bhip[A-Z]|\.(cu|hip|cpp|hpp|cuh):\d)|HIP (runtime )?error|HW Exception by GPU|_STATUS_[A-Z_]*(ERROR|FAILED))"
    R"(|Segmentation fault|Segfault encountered|Fatal Python error|Caught signal|SIGSEGV|LLVM ERROR)"
    R"(|Exception Code: 0xC0000005|(Value|Key|Attribute)Error: .*\b(ROC[Mm]|gfx\d+|AITER|[Aa]iter))"
    R"(|(Compilation|Inductor|XlaRuntime|JaxRuntime)Error\b|PassManager::run failed)";

inline constexpr const char* error =
    R"(\b(Runtime|Assertion|NotImplemented|Import|OS|CalledProcess)Error\b|\berror: |Check failed: )"
    R"(|Assertion .* failed|what\(\): |NCCL WARN .*(failed|error)|\[AITER\] \S+:\d|\wException: )"
    R"(|\bException: |(UnboundLocal|ModuleNotFound|Overflow|Memory|Internal)Error: |BackendCompilerFailed|^assert \S)";

// These say little, so the component must be on the same line.
inline constexpr const char* complaint =
    R"(\b(ERROR|FAILED|FATAL|[Ee]rror|[Ff]ailed|[Ff]ailure|[Ff]atal|segfault|[Aa]borting)\b)"
    R"(|\b([Cc]annot|[Cc]ould not|[Uu]nable to)\b|BackOff\b|[Nn]o such file|Exception caught|not found$|undefined reference)"
    R"(|\bFail to\b|guarantee\(|Permission denied)";
inline constexpr const char* only_informs =
    R"(\b(INFO|DEBUG|WARN|info|debug|warn)\b|^I\d{4} |: [IW] |^:[34]:|NotReady)";

// The words in such an error are a model's name, and not those of a kernel.
inline constexpr const char* bad_checkpoint =
    R"(loading state_dict|Unrecognized model|has model type|config\.json)";

inline constexpr const char* missing_name =
    R"(Error: (cannot import name [^(]*(\([/A-Z.]|$)|module '\S+' has no attr|name '\w+' is not defined))"
    R"(|Error: No module named '\w+\.|TypeError: \S+\(\).* argument|\.so: undefined symbol)";

inline constexpr const char* missing_package =
    R"(Error: No module named '|No matching distribution found for |[Ff]ailed (building wheel for|to build) )"
    R"(|Building wheel for .* did not run successfully|No package metadata was found for )";

inline constexpr const char* peer_failure =
    R"(collective operation timeout|[Cc]onnection (closed|reset) by (remote )?peer|ChildFailedError)"
    R"(|remote process exited|ncclRemoteError|[Tt]imed out|watchdog (thread terminated|got stuck))"
    R"(|Broken pipe|SIGTERM|Signal 15|got signal: 15|Some NCCL operations have failed)"
    R"(|communicator was aborted|wait timeout after)";

}  // namespace hipguide::sign
