"""scan on formats that the compilers here do not write, and on damaged and hostile files."""

import gzip
import os
import resource
import struct
import zipfile

import pytest
from scan.binary import formats
from scan.binary.formats import END, archive, bundle, code_object, compressed, elf, library, wheel
from scan.binary.scanning import EMPTY, SPILLS, Scan

GOOD = bundle("gfx942")
MEBIBYTE = 1 << 20


@pytest.fixture
def scan(tmp_path):
    def scan_bytes(contents, **options):
        (tmp_path / "file").write_bytes(contents)
        return Scan(tmp_path / "file", **options)

    return scan_bytes


def patched(data, at, replacement):
    return data[:at] + replacement + data[at + len(replacement) :]


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("method", ["zlib", "zstd"])
def test_each_compressed_bundle_is_followed_to_its_end(scan, version, method):
    # A stream can hold a magic, so searching for the next one would not do.
    first = compressed(bundle("gfx90a", code=b"CCOB\3\0"), version, method)
    second = compressed(bundle("gfx942", code=code_object(code=END)), version, method)
    found = scan(library(first, second))
    assert found["targets"] == ["gfx90a", "gfx942"] and found["damage"] == []
    assert len(found.messages(EMPTY)) == 1


@pytest.mark.parametrize("version", [1, 2])
def test_offload_binary(scan, version):
    found = scan(formats.offload_binary("gfx942", code_object(code=END), version))
    assert found["targets"] == ["gfx942"] and len(found.messages(EMPTY)) == 1


@pytest.mark.parametrize(
    ("targets", "serves", "note"),
    [
        (["gfx940", "gfx941", "gfx950", "gfx9-generic"], False, ""),
        (["gfx942:sramecc-"], False, "sramecc+"),
        (["gfx942:xnack+"], True, "HSA_XNACK=1"),
        (["gfx942:xnack+", "gfx942:xnack-"], True, ""),
        (["amdgcnspirv"], True, "SPIR-V"),
        (["amdgcnspirv", "gfx942"], True, ""),
    ],
)
def test_which_targets_serve_gfx942(scan, targets, serves, note):
    found = scan(bundle(*targets))
    assert found["targets"] == sorted(targets) and found["gfx942"] == serves
    assert [note in text for text in found["notes"]] == ([True] if note else [])


@pytest.mark.parametrize(
    "contents",
    [
        elf([(".nv_fatbin", formats.nvidia_fat_binary(90))]),
        elf([], formats.CUDA, flags=0x5A055A, abi=7),
        elf([], formats.CUDA, flags=0x6005A04, abi=8),
    ],
    ids=["fat binary", "old cubin", "new cubin"],
)
def test_nvidia_code(scan, contents):
    found = scan(contents)
    assert found["targets"] == ["sm_90"] and not found["gfx942"]
    assert "a CUDA build" in found.findings[0]["message"]


@pytest.mark.parametrize(
    "contents",
    [
        elf([(".text", b"\xc3")]),
        elf([(".hip_fatbin", GOOD, formats.NOBITS, 0)]),
        wheel({"data.pkl": b"\x80\2"}),
        b"CCOB is the magic of a compressed bundle.\n",
    ],
    ids=["program", "debug file", "checkpoint", "text"],
)
def test_a_file_with_no_gpu_code_is_silent(scan, contents):
    found = scan(contents)
    assert found.findings == []
    assert not any(entry["targets"] or entry["damage"] for entry in found.members.values())


def test_a_spill_counts_only_if_it_reaches_scratch(scan):
    assert scan(code_object(vgpr_spill_count=9, private_segment_fixed_size=0)).findings == []
    found = scan(code_object(vgpr_spill_count=9, private_segment_fixed_size=40))
    assert "9 vector registers, and uses 40 bytes" in found.messages(SPILLS)[0]


def test_assembly_with_no_size_is_not_empty(scan):
    assert scan(code_object(code=b"", vgpr_count=256)).findings == []


def test_a_kernel_is_reported_once(scan):
    both = bundle("gfx942:xnack+", "gfx942:xnack-", code=code_object(code=END))
    assert len(scan(library(both, both)).messages(EMPTY)) == 1


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_wheel(scan, method):
    static = archive({"a.o/": library(bundle("gfx90a")), "#1/8": b"bsd.o\0\0\0" + library(GOOD)})
    members = {"p/__init__.py": "", "p/_C.so": library(GOOD), "p/lib.a": static, "p/cpu": elf([])}
    found = scan(wheel(members, method))
    assert {name: entry["gfx942"] for name, entry in found.members.items()} == {
        "p/_C.so": True,
        "p/lib.a(a.o)": False,
        "p/lib.a(bsd.o)": True,
    }


DAMAGED_CONTAINERS = {
    "cut short": patched(bundle("gfx90a"), 40, struct.pack("<Q", 2**64 - 1)),
    "entries": patched(bundle("gfx90a"), 24, struct.pack("<Q", 2**40)),
    "version 9": compressed(GOOD, version=9),
    "method 7": patched(compressed(GOOD), 6, b"\7"),
    "corrupt": patched(compressed(GOOD), 32, b"\xff\xff"),
    "corrupt: ": patched(compressed(b"text", method="zstd"), 32, b"\xff\xff"),
    "more than it declares": compressed(GOOD, size=10),
    "less than it declares": compressed(GOOD, size=10_000),
    "more than the limit of 16384 MiB": compressed(GOOD, size=2**40),
    "limit for a file of its size": compressed(GOOD, size=2**33),
    "holds something else": compressed(compressed(GOOD)),
    "other than a bundle": b"stray bytes",
    "really for gfx90a": bundle("gfx942", code=code_object(flags=0x53F)),
    "neither a code object": bundle("gfx942", code=b"text"),
    "metadata is malformed": bundle("gfx942", code=code_object(metadata=b"\x91" * 500_000)),
    "offload binary is cut short": patched(formats.offload_binary("gfx90a", b""), 8, bytes(8)),
    "fat binary is malformed": patched(formats.nvidia_fat_binary(90), 20, bytes(4)),
}


@pytest.mark.parametrize("cause", DAMAGED_CONTAINERS)
def test_damage_is_named_and_what_follows_is_read(scan, cause):
    found = scan(library(DAMAGED_CONTAINERS[cause], bundle("gfx950")))
    (damage,) = found["damage"]
    assert cause in damage
    assert "gfx950" in found["targets"]


DAMAGED_FILES = {
    "section table is cut short": library(GOOD)[:-1],
    "section table has been stripped": patched(library(GOOD), 40, bytes(8)),
    "compressed bundle is cut short": compressed(GOOD)[:-9],
    "bundle is cut short": compressed(GOOD, method="zstd")[:-9],
    ".kpack": elf([(".rocm_kpack_ref", b"\x80")]),
    "list of members is missing": wheel({"a.so": GOOD})[:-30],
    "CRC": patched(wheel({"a.so": GOOD}, zipfile.ZIP_STORED), 200, b"\xff"),
    "Truncated": archive({"a.o/": GOOD})[:-9],
    "cut short after a member": archive({"a.o/": b"", "b.o/": GOOD})[:100],
    "thin archive": b"!<thin>\n",
    "more than 4 archives": wheel(
        {"a": wheel({"b": wheel({"c": wheel({"d": wheel({"e": GOOD})})})})}
    ),
}


@pytest.mark.parametrize("cause", DAMAGED_FILES)
def test_a_damaged_file_is_not_said_to_lack_gfx942(scan, cause):
    found = scan(DAMAGED_FILES[cause])
    entries = found.members.values()
    assert any(cause in entry["damage"][0] for entry in entries)
    assert not any(entry["targets"] for entry in entries)
    assert not any("gfx942" in finding["message"] for finding in found.findings)


def test_endless_damage_is_cut_off(scan):
    damage = scan(b"CCOB\0" * 100_000)["damage"]
    assert len(damage) < 10 and "the rest was not read" in damage[-1]


def test_every_truncation_of_a_file_is_reported(tmp_path):
    whole = compressed(GOOD, method="zstd")
    lengths = range(8, len(whole))
    (tmp_path / "cuts.zip").write_bytes(wheel({str(size): whole[:size] for size in lengths}))
    members = Scan(tmp_path / "cuts.zip").members
    assert [size for size in lengths if not members[str(size)]["damage"]] == []


def test_names_cannot_reach_the_terminal(scan):
    found = scan(wheel({"\x1b[2J": bundle("gfx\x07", "gfx942", code=code_object("a\nb", END))}))
    assert found["member"] == "?[2J" and "gfx?" in found["targets"]
    assert "a?b" in found.messages(EMPTY)[0]


def test_a_name_that_doubles_at_each_step_is_cut(scan):
    steps = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    name = "_Z1f1AIiiE" + "".join(f"S_IS{step}_S{step}_E" for step in steps)
    (message,) = scan(code_object(name, END)).messages(EMPTY)
    assert "f(A<int, int>, A<A<int, int>, A<int, int> >" in message and len(message) < 1500


def limit_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (128 * MEBIBYTE, 128 * MEBIBYTE))


def test_a_library_of_five_gibibytes_is_not_read_into_memory(tmp_path):
    small, gap = library(GOOD), 5 << 30
    (table_at,) = struct.unpack_from("<Q", small, 40)
    with (tmp_path / "huge.so").open("wb") as file:
        file.write(patched(small[:table_at], 40, struct.pack("<Q", gap)))
        file.seek(gap)
        file.write(small[table_at:])
    assert Scan(tmp_path / "huge.so", preexec_fn=limit_memory)["targets"] == ["gfx942"]


def test_a_large_member_is_unpacked_to_disk(tmp_path):
    path, scratch = tmp_path / "large.whl", tmp_path / "scratch"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        with file.open("a.so", "w", force_zip64=True) as member:
            member.write(library(GOOD))
            member.writelines(bytes(MEBIBYTE) for _ in range(160))
        file.writestr("b.so", library(GOOD))
    options = {"preexec_fn": limit_memory, "env": os.environ | {"TMPDIR": str(scratch)}}

    members = Scan(path, **options).members
    assert f"cannot unpack into {scratch}" in members["a.so"]["damage"][0]
    assert members["b.so"]["gfx942"]

    scratch.mkdir()
    assert Scan(path, **options).members["a.so"]["gfx942"]
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("packing", ["wheel", "gzip"])
def test_with_no_room_on_disk_a_member_is_unpacked_in_memory(scan, packing):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (MEBIBYTE, MEBIBYTE))

    large = elf([(".hip_fatbin", GOOD), (".data", bytes(33 * MEBIBYTE))])
    packed = wheel({"a.so": large}) if packing == "wheel" else gzip.compress(large, 1)
    found = scan(packed, preexec_fn=fill_disk)
    assert found["gfx942"] and found["damage"] == []
