"""Which files scan reads, and what it does with those that it cannot."""

import os
import subprocess

import pytest
from scan.scanning import HAZARD, KERNEL, files_with_findings, report, run, unread, write


def sources(*names):
    return dict.fromkeys(names, HAZARD)


def git(folder, *arguments):
    options = ["-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *options, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize(
    ("patterns", "kept"),
    [
        ("*.cu", []),
        ("*.cu\n!b.cu", ["x/b.cu", "x/y/b.cu"]),
        ("/a.cu", ["x/a.cu", "x/b.cu", "x/y/b.cu"]),
        ("x/*.cu", ["a.cu", "x/y/b.cu"]),
        ("y/  \r\n# a.cu", ["a.cu", "x/a.cu", "x/b.cu"]),
        ("a.cu/", ["a.cu", "x/a.cu", "x/b.cu", "x/y/b.cu"]),
        ("x/**/b.cu", ["a.cu", "x/a.cu"]),
        ("x/\n!x/a.cu", ["a.cu"]),
        ("x/**\n!x/a.cu", ["a.cu", "x/a.cu"]),
        ("**/[b-c].c?", ["a.cu", "x/a.cu"]),
    ],
)
def test_ignore_patterns(tmp_path, patterns, kept):
    write(tmp_path, {".gitignore": patterns, **sources("a.cu", "x/a.cu", "x/b.cu", "x/y/b.cu")})
    write(tmp_path, {"setup.py": ""})
    git(tmp_path, "init")
    assert files_with_findings(tmp_path) == kept


def test_ignore_files_nest_from_the_top_of_the_repository(tmp_path):
    write(tmp_path, sources("x/a.cu", "x/b.cu", "x/c.cu", "x/y/a.cu", ".git/d.cu"))
    write(tmp_path, {".git/info/exclude": "c.cu", ".gitignore": "a.cu", "x/y/.gitignore": "!a.cu"})
    assert files_with_findings(tmp_path) == ["x/b.cu", "x/y/a.cu"]
    assert files_with_findings(tmp_path / "x") == ["b.cu", "y/a.cu"]
    assert files_with_findings(tmp_path, "x/a.cu") == ["x/a.cu"]
    assert len(files_with_findings(tmp_path, "--no-ignore", ".")) == 4


@pytest.fixture
def ignoring(tmp_path):
    write(tmp_path, sources("gen/new.cu", "gen/x/kept.cu", "gen/x/new.cu", "kept_a.cu", "new_a.cu"))
    write(tmp_path, {".gitignore": "gen/\n*_a.cu", "setup.py": ""})
    return tmp_path


TRACKED = ["gen/x/kept.cu", "kept_a.cu"]


@pytest.mark.parametrize("hash_name", ["sha1", "sha256"])
@pytest.mark.parametrize("version", ["2", "3", "4"])
def test_a_tracked_file_is_read_though_the_patterns_match(ignoring, version, hash_name):
    git(ignoring, "init", f"--object-format={hash_name}")
    git(ignoring, "add", "--force", *(["--intent-to-add"] if version == "3" else []), *TRACKED)
    git(ignoring, "update-index", "--index-version", version)
    assert files_with_findings(ignoring) == TRACKED
    assert report(ignoring)["ignored"] == 3


def test_a_second_work_tree_has_its_own_index(ignoring):
    git(ignoring, "init")
    git(ignoring, "add", "--force", ".gitignore", *TRACKED)
    git(ignoring, "commit", "--message=a")
    git(ignoring, "worktree", "add", "second")
    write(ignoring, sources("second/new_a.cu"))
    assert files_with_findings(ignoring, "second") == [f"second/{name}" for name in TRACKED]


@pytest.mark.parametrize("state", ["exported", "split index", "cut index", "lost folder"])
def test_nothing_is_ignored_where_what_is_tracked_is_unknown(ignoring, state):
    if state.endswith("index"):
        git(ignoring, "init")
        git(ignoring, "add", "--force", *TRACKED)
    if state == "split index":
        git(ignoring, "update-index", "--split-index")
    if state == "cut index":
        os.truncate(ignoring / ".git/index", 100)
    if state == "lost folder":
        write(ignoring, {".git": "gitdir: lost"})
    assert len(files_with_findings(ignoring)) == 5


def test_an_inner_repository_has_only_its_own_patterns(tmp_path):
    write(tmp_path, {".gitignore": "a.cu", "x/.gitignore": "b.cu", **sources("x/a.cu", "x/b.cu")})
    git(tmp_path, "init")
    git(tmp_path / "x", "init")
    assert files_with_findings(tmp_path) == ["x/a.cu"]


def test_a_named_folder_that_is_all_ignored_is_no_pass(tmp_path):
    write(tmp_path, {".gitignore": "gen/*", "setup.py": "", **sources("gen/a.cu")})
    git(tmp_path, "init")
    assert run(tmp_path, ".", status=0).stdout == "0 findings in 1 file read; 1 path ignored.\n"
    [problem] = unread(tmp_path, "setup.py", "gen")
    assert problem.startswith("gen: ") and "--no-ignore" in problem


def test_a_submodule_that_is_not_checked_out_is_no_pass(tmp_path):
    for name in ["cutlass", "empty"]:
        (tmp_path / name).mkdir()
    git(tmp_path, "init")
    git(tmp_path, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},cutlass")
    [problem] = unread(tmp_path)
    assert problem.startswith("cutlass/: a submodule that is not checked out")


def test_what_cannot_be_read_can_be_excluded(tmp_path):
    write(tmp_path, {"x/cut.zip": b"PK\3\4", **sources("a.cu", "vendor/b.cu")})
    result = report(tmp_path, "--exclude", "vendor/", "--exclude", "x/*.zip", ".", status=1)
    assert [finding["file"] for finding in result["findings"]] == ["a.cu"]
    assert (result["unread"], result["ignored"]) == (0, 2)


def link(folder, targets):
    for name, target in targets.items():
        (folder / name).symlink_to(target)


def test_links_are_followed_once(tmp_path):
    write(tmp_path, sources("tree/z/a.cu", "outside.cu", "kernels/b.cu", "beside.cu"))
    tree = tmp_path / "tree"
    link(tree, {"0.cu": "z/a.cu", "a": "z", "here": ".", "up": "..", "out": "../outside.cu"})
    link(tree, {"csrc": "../kernels", "twice": "../kernels"})
    link(tmp_path / "kernels", {"back": "../tree", "again": "../kernels", "c.cu": "b.cu"})
    os.mkfifo(tree / ".gitignore")
    assert files_with_findings(tree) == ["z/a.cu", "csrc/b.cu", "out"]
    assert report(tree)["problems"] == []


def test_a_link_gives_a_name_to_what_has_none_or_is_ignored(tmp_path):
    write(tmp_path, {".gitignore": "gen/", **sources("blobs/3f9a", "gen/b.cu")})
    git(tmp_path, "init")
    link(tmp_path, {"a.cu": "blobs/3f9a", "csrc": "gen"})
    assert files_with_findings(tmp_path) == ["a.cu", "csrc/b.cu"]


def test_broken_links_and_pipes_are_no_pass_if_they_may_be_code(tmp_path):
    link(tmp_path, dict.fromkeys(["lost.cu", "csrc", "compile_commands.json"], "none"))
    link(tmp_path, {"self.cu": "self.cu"})
    for name in ["pipe.cu", "control"]:
        os.mkfifo(tmp_path / name)
    names = [problem.split(":")[0] for problem in unread(tmp_path)]
    assert names == ["pipe.cu", "csrc", "lost.cu", "self.cu"]


@pytest.mark.parametrize("name", ["kernel.txt", "kernel", "k.cuda.code", "main.rs", "k.tcc"])
def test_a_kernel_is_read_under_any_name(tmp_path, name):
    write(tmp_path, {name: KERNEL, "other.txt": f"A __global__ function may call\n{HAZARD}"})
    write(tmp_path, dict.fromkeys(["a.md", "a.rst.txt", "k.cu.prehip", "k.cu~", "a.json"], KERNEL))
    assert files_with_findings(tmp_path) == [name]


def test_ptx_is_a_cuda_build(tmp_path):
    write(tmp_path, {"k.ptx": "//\n.version 8.0\n.target sm_90a\n"})
    [finding] = report(tmp_path, status=1)["findings"]
    assert "a CUDA build, for compute_90a" in finding["message"]


LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("k.cu", b"\0GITCRYPT\0" + bytes(range(256)), "not text"),
        ("k.cu", HAZARD.encode("utf-32"), "not text"),
        ("k.cu", LFS, "git lfs pull"),
        ("libk.so.1", LFS, "git lfs pull"),
        ("k.cubin", bytes(100), "damaged"),
        ("k.cuf", "attributes(global) subroutine k", "format"),
        ("k.pyd", b"MZ" + bytes(400) + b".nv_fatb", "Windows"),
    ],
)
def test_code_in_a_form_that_cannot_be_read_is_no_pass(tmp_path, name, contents, cause):
    write(tmp_path, {name: contents, "weights.bin": LFS, "libm.so": "GROUP(m)", "a.exe": "MZ"})
    [problem] = unread(tmp_path)
    assert problem.startswith(name) and cause in problem


def test_a_file_is_read_once_and_in_order_on_any_thread(tmp_path):
    names = [f"x/{number:03}.cu" for number in range(100)]
    write(tmp_path, sources(*names))
    assert files_with_findings(tmp_path, "x/", "x", "./x/007.cu") == names


def test_a_file_past_the_limit(tmp_path):
    write(tmp_path, sources("a.cu"))
    with (tmp_path / "huge.cu").open("wb") as huge:
        huge.truncate(1 << 32)
    assert "huge.cu: warning: larger than 256 MiB" in run(tmp_path, ".", status=1).stderr
    assert "huge.cu: error: larger than 256 MiB" in run(tmp_path, "huge.cu", status=2).stderr
    write(tmp_path, {"a.cu": ""})
    assert "huge.cu: error: larger than 256 MiB" in run(tmp_path, ".", status=2).stderr


def test_what_cannot_be_read_is_reported(tmp_path):
    write(tmp_path, sources("a.cu", "closed.cu", "shut/b.cu"))
    for name in ["closed.cu", "shut"]:
        (tmp_path / name).chmod(0)
    if os.access(tmp_path / "closed.cu", os.R_OK):
        pytest.skip("root can read any file")
    result = report(tmp_path, status=1)
    assert [problem["file"] for problem in result["problems"]] == ["closed.cu", "shut/"]
    assert "Permission denied" in run(tmp_path, "shut", status=2).stderr
    (tmp_path / "shut").chmod(0o700)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.cu", "No such file"),
        ("loop.cu", "symbolic links"),
        ("pipe.cu", "not a regular file"),
        ("notes.md", "not in a language that scan reads"),
    ],
)
def test_a_bad_path_is_refused_with_its_cause(tmp_path, name, cause):
    write(tmp_path, sources("notes.md"))
    (tmp_path / "loop.cu").symlink_to("loop.cu")
    os.mkfifo(tmp_path / "pipe.cu")
    message = run(tmp_path, name, status=2).stderr
    assert name in message
    assert cause in message


def test_a_named_file_of_no_known_kind_is_no_pass_beside_others(tmp_path):
    write(tmp_path, {"a.cu": "", "notes.md": HAZARD})
    [problem] = unread(tmp_path, "a.cu", "notes.md")
    assert problem.startswith("notes.md: ")
    run(tmp_path, ".", status=0)
