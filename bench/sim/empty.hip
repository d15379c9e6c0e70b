// The least that starts the runtime and the device.
#include <hip/hip_runtime.h>

int main() { return hipFree(nullptr) == hipSuccess ? 0 : 1; }
