"""Writes the binary formats, so that a test can have any of them in any state."""

import io
import struct
import tarfile
import zipfile
import zlib

BUNDLE_MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"
PROGBITS, SYMTAB, STRTAB, NOTE, NOBITS = 1, 2, 3, 7, 8
X86_64, CUDA, AMDGPU = 62, 190, 224
GFX942 = 0x54C
END = struct.pack("<I", 0xBF810000)
STORE = struct.pack("<II", 0xDC708000, 0x00020100)


def padded(data, step):
    return data + bytes(-len(data) % step)


def elf(sections, machine=X86_64, flags=0, abi=3):
    """Each section is (name, contents), or (name, contents, type, link)."""
    names = b"\0" + b"".join(section[0].encode() + b"\0" for section in sections)
    body, table, name_at = b"", bytes(64), 1
    for name, contents, *more in [*sections, ("", names + b"\0", STRTAB, 0)]:
        kind, link = more or (PROGBITS, 0)
        at = 64 + len(body)
        table += struct.pack("<IIQQQQIIQQ", name_at, kind, 0, 0, at, len(contents), link, 0, 1, 0)
        body += contents
        name_at += len(name) + 1
    count = len(table) // 64
    header = b"\x7fELF\2\1\1\0" + bytes([abi]) + bytes(7)
    header += struct.pack("<HHIQQQI", 3, machine, 1, 0, 0, 64 + len(body), flags)
    return header + struct.pack("<6H", 64, 0, 0, 64, count, count - 1) + body + table


def library(*containers):
    return elf([(".hip_fatbin", b"".join(padded(each + b"\0", 64) for each in containers))])


def msgpack(value):
    if isinstance(value, int):
        return b"\xce" + struct.pack(">I", value)
    if isinstance(value, str):
        return b"\xda" + struct.pack(">H", len(value)) + value.encode()
    if isinstance(value, list):
        return bytes([0x90 + len(value)]) + b"".join(map(msgpack, value))
    return bytes([0x80 + len(value)]) + b"".join(msgpack(k) + msgpack(v) for k, v in value.items())


def code_object(name="kernel", code=STORE + END, flags=GFX942, metadata=None, **fields):
    kernel = {".symbol": name + ".kd"} | {"." + key: value for key, value in fields.items()}
    metadata = metadata or msgpack({"amdhsa.kernels": [kernel]})
    note = struct.pack("<III", 7, len(metadata), 32) + b"AMDGPU\0\0" + padded(metadata, 4)
    symbols = bytes(24) + struct.pack("<IBBHQQ", 1, 0x12, 0, 1, 0, len(code))
    sections = [
        (".text", code),
        (".strtab", b"\0" + name.encode() + b"\0", STRTAB, 0),
        (".symtab", symbols, SYMTAB, 2),
        (".note", note, NOTE, 0),
    ]
    return elf(sections, AMDGPU, flags)


def bundle(*targets, code=None):
    entries = {"host-x86_64-unknown-linux-gnu-": b""}
    for target in targets:
        entries[f"hipv4-amdgcn-amd-amdhsa--{target}"] = code or code_object()
    header = BUNDLE_MAGIC + struct.pack("<Q", len(entries))
    at = len(header) + sum(24 + len(name) for name in entries)
    for name, image in entries.items():
        header += struct.pack("<QQQ", at, len(image), len(name)) + name.encode()
        at += len(image)
    return header + b"".join(entries.values())


def zstd_frame(data):
    """One raw block. The compiler's own output, in test_compiled.py, has compressed ones."""
    block = (len(data) << 3 | 1).to_bytes(3, "little")
    return b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(data)) + block + data


def compressed(data, version=3, method="zlib", size=None):
    stream = zlib.compress(data) if method == "zlib" else zstd_frame(data)
    size = len(data) if size is None else size
    if version == 1:
        sizes = struct.pack("<I", size)
    elif version == 2:
        sizes = struct.pack("<II", 24 + len(stream), size)
    else:
        sizes = struct.pack("<QQ", 32 + len(stream), size)
    return b"CCOB" + struct.pack("<HH", version, method == "zstd") + sizes + bytes(8) + stream


def offload_binary(target, image, version=1):
    pair = struct.pack("<QQQ", 96, 101, len(target))
    strings = b"arch\0" + target.encode() + b"\0"
    entry = struct.pack("<HHIQQQQ", 1, 3, 0, 72, 1, 96 + len(strings), len(image))
    size = 96 + len(strings) + len(image)
    header = b"\x10\xff\x10\xad" + struct.pack(
        "<IQQQ", version, size, 32, 40 if version == 1 else 1
    )
    return header + entry + pair + strings + image


def nvidia_fat_binary(architecture):
    entry = struct.pack("<HHIQ12xI", 2, 257, 64, 0, architecture).ljust(64, b"\0")
    return b"\x50\xed\x55\xba" + struct.pack("<HHQ", 1, 16, len(entry)) + entry


def archive(members):
    data = b"!<arch>\n"
    for name, contents in members.items():
        data += f"{name:48}{len(contents):<10}`\n".encode() + padded(contents, 2)
    return data


def wheel(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as file:
        for name, contents in members.items():
            file.writestr(name, contents)
    return data.getvalue()


def tar(members, form=tarfile.PAX_FORMAT):
    """A member that is a str is a link to that name."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w", format=form) as file:
        for name, contents in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(contents, str):
                member.type, member.linkname = tarfile.SYMTYPE, contents
                file.addfile(member)
            else:
                member.size = len(contents)
                file.addfile(member, io.BytesIO(contents))
    return data.getvalue()
