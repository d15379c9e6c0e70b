"""scan on what the real compilers write."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from projects import CHECKOUT
from scan.binary.scanning import EMPTY, SPILLS, TRAPS, Scan

KERNELS = Path(__file__).with_name("kernels.hip")
SNIPPETS = CHECKOUT / "snippets"
BOTH = ["--offload-arch=gfx942", "--offload-arch=gfx90a:xnack-"]


def hipcc(output, *arguments, **variables):
    subprocess.run(
        ["hipcc", "-w", *arguments, "-o", output], check=True, env=os.environ | variables
    )
    return output


def compile_kernels(output, *flags, **variables):
    return hipcc(output, "-nogpuinc", "-nogpulib", "-fPIC", "-c", KERNELS, *flags, **variables)


@pytest.fixture(scope="module")
def plain_object(tmp_path_factory):
    return compile_kernels(tmp_path_factory.mktemp("plain") / "a_long_name_for_an_object.o", *BOTH)


def assert_flaws(scan):
    expected = {
        EMPTY: ["compiled_out(float*)", "f", "holds_a_constant()", "target_arch)942>()"],
        TRAPS: ["traps()", "stores_then_traps(float volatile*)", "asserts_in_range(unsigned int)"],
        SPILLS: [],
    }
    for case, kernels in expected.items():
        messages = scan.messages(case)
        assert len(messages) == len(kernels), messages
        assert all(kernel in "\n".join(messages) for kernel in kernels), messages
    assert scan["damage"] == []


def test_object(plain_object):
    scan = Scan(plain_object)
    assert scan["targets"] == ["gfx90a:xnack-", "gfx942"]
    assert scan["gfx942"] and not scan["notes"]
    assert_flaws(scan)


def test_library_with_a_file_that_was_built_for_another_gpu(plain_object, tmp_path):
    other = compile_kernels(tmp_path / "other.o", "--offload-arch=gfx1100", "--offload-compress")
    library = tmp_path / "libboth.so"
    link = ["c++", "-shared", "-s", "-Wl,--allow-multiple-definition", other, plain_object]
    subprocess.run([*link, "-o", library], check=True)
    scan = Scan(library)
    assert scan["targets"] == ["gfx1100", "gfx90a:xnack-", "gfx942"]
    assert "no gfx942 code in 1 of its 2 bundles" in scan["notes"][0]
    assert_flaws(scan)
    assert not Scan(other)["gfx942"]


def test_static_library(plain_object, tmp_path):
    subprocess.run(["ar", "rc", tmp_path / "lib.a", plain_object], check=True)
    scan = Scan(tmp_path / "lib.a")
    assert scan["member"] == plain_object.name
    assert_flaws(scan)


@pytest.mark.parametrize("version", [2, 3])
def test_compressed_bundle(tmp_path, version):
    flags = ["--offload-arch=gfx942", "--offload-device-only", "--offload-compress"]
    bundle = compile_kernels(tmp_path / "k", *flags, COMPRESSED_BUNDLE_FORMAT_VERSION=str(version))
    assert bundle.read_bytes().startswith(b"CCOB" + bytes([version]))
    assert_flaws(Scan(bundle))


@pytest.mark.parametrize(
    ("target", "note"), [("gfx942:sramecc+:xnack+", "HSA_XNACK=1"), ("gfx9-4-generic", "generic")]
)
def test_bare_code_object(tmp_path, target, note):
    flags = ["--offload-device-only", "--no-gpu-bundle-output", "-mcode-object-version=6"]
    code = compile_kernels(tmp_path / "k.hsaco", f"--offload-arch={target}", *flags)
    assert code.read_bytes().startswith(b"\x7fELF")
    scan = Scan(code)
    assert scan["targets"] == [target] and scan["gfx942"]
    assert note in scan["notes"][0]
    assert_flaws(scan)


@pytest.mark.parametrize(
    ("driver", "section"),
    [
        ("--no-offload-new-driver", b"__CLANG_OFFLOAD_BUNDLE__hip"),
        ("--offload-new-driver", b".llvm.offloading"),
    ],
)
def test_relocatable_device_code(tmp_path, driver, section):
    file = compile_kernels(tmp_path / "k.o", *BOTH, "-fgpu-rdc", driver)
    assert section in file.read_bytes()
    scan = Scan(file)
    assert scan["targets"] == ["gfx90a:xnack-", "gfx942"]
    assert "bitcode" in scan["notes"][0]
    assert scan["damage"] == [] and scan.findings == []


@pytest.mark.parametrize(
    ("case", "kernel"), [(EMPTY, "write_pair("), (TRAPS, "encode("), (SPILLS, "strip(")]
)
def test_the_broken_side_of_each_case(tmp_path, case, kernel):
    (broken,) = (SNIPPETS / case).glob("broken.*")
    source = tmp_path / "broken.hip"
    source.write_text(broken.read_text().replace("cuda_runtime.h", "hip/hip_runtime.h"))
    flags = ["--offload-arch=gfx942", "--offload-device-only"]
    flags += [f"-I{SNIPPETS}/support", f"-I{SNIPPETS}/include"]
    scan = Scan(hipcc(tmp_path / "broken.co", *flags, "-c", source))
    (finding,) = scan.findings
    assert finding["id"] == case and kernel in finding["message"]


def test_rocrand_has_gfx942_and_its_placeholders_are_not_findings():
    prefix = Path(shutil.which("hipcc")).resolve().parents[1]
    libraries = [*prefix.glob("lib/librocrand.so.1"), *prefix.glob("lib/*/librocrand.so.1")]
    if not libraries:
        pytest.skip("this ROCm has no rocRAND")
    scan = Scan(libraries[0].resolve())
    assert scan["gfx942"] and len(scan["targets"]) > 1
    assert scan["damage"] == [] and scan.messages(EMPTY) == [] and scan.messages(TRAPS) == []
