"""An array for the stand-in frameworks, multiplied by a real code object on the real HIP runtime.

$STAND_IN_HIP names the runtime. $FAULT makes it misbehave.
"""

import ctypes
import functools
import os
import signal


@functools.cache
def runtime():
    library = ctypes.CDLL(os.environ["STAND_IN_HIP"])
    library.hipGetErrorString.restype = ctypes.c_char_p
    return library


def call(name, *arguments):
    if status := getattr(runtime(), name)(*arguments):
        message = runtime().hipGetErrorString(status).decode()
        raise RuntimeError(f"HIP error: {message}\nFor debugging consider passing a variable.")


def created(name, *arguments):
    handle = ctypes.c_void_p()
    call(name, ctypes.byref(handle), *arguments)
    return handle


def device_count():
    count = ctypes.c_int()
    call("hipGetDeviceCount", ctypes.byref(count))
    return count.value


def misbehave(values):
    match os.environ.get("FAULT"):
        case "flip":
            values[-1] += 1
        case "crash":
            os.kill(os.getpid(), signal.SIGKILL)


class Array:
    def __init__(self, values, device, code):
        self.values, self.device, self.code = list(values), device, code

    def __mul__(self, other):
        if os.environ.get("FAULT") == "hang":
            signal.pause()
        count = len(self.values)
        floats = ctypes.c_float * count
        size = ctypes.c_size_t(ctypes.sizeof(floats))
        call("hipSetDevice", self.device)
        module = created("hipModuleLoad", os.fsencode(self.code))
        kernel = created("hipModuleGetFunction", module, b"multiply")
        buffers = [created("hipMalloc", size) for _ in range(3)]
        call("hipMemcpyHtoD", buffers[0], floats(*self.values), size)
        call("hipMemcpyHtoD", buffers[1], floats(*other.values), size)
        arguments = (ctypes.c_void_p * 3)(*map(ctypes.addressof, buffers))
        call("hipModuleLaunchKernel", kernel, 1, 1, 1, count, 1, 1, 0, None, arguments, None)
        product = floats()
        call("hipMemcpyDtoH", product, buffers[2], size)
        if self.device == device_count() - 1:
            misbehave(product)
        return Array(product, self.device, self.code)

    def __matmul__(self, row):
        """A column by a row, on the host."""
        if os.environ.get("FAULT") == "blas":
            raise RuntimeError("CUDA error: HIPBLAS_STATUS_INTERNAL_ERROR")
        return Array([a * b for a in self.values for b in row.values], self.device, self.code)

    def reshape(self, *shape):
        return self

    def flatten(self):
        return self

    def tolist(self):
        return self.values
