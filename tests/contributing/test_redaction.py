"""The redactor, seen through `new --from-log`. Every name and secret here is made up."""

import re
import tomllib

import pytest

TAIL = "Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7"
# Each line, and what is left of it.
SECRETS = {
    **{
        f"sent {start}{TAIL} twice": "sent SECRET twice"
        for start in ["hf_", "ghp_", "github_pat_", "glpat-", "sk-ant-", "xoxb-", "AIza", "eyJ"]
    },
    "sent AKIA" + "ZQ7" * 6: "sent SECRET",
    "sent a8Kd93LqPz0Xw7Nb2Vt5Ry1Mc6Hs4Gj8 twice": "sent SECRET twice",
    "HF_TOKEN=abc, on rank 3": "HF_TOKEN=SECRET, on rank 3",
    "AWS_SECRET_ACCESS_KEY=ab/cd+ef DB_PASS='two words'": (
        "AWS_SECRET_ACCESS_KEY=SECRET DB_PASS='SECRET'"
    ),
    """{"api_key":"abc","password": "d e", 'token': 'f'}""": (
        """{"api_key":"SECRET","password": "SECRET", 'token': 'SECRET'}"""
    ),
    "SECRET_KEY_BASE=abc token: abcdefghijklmnop": "SECRET_KEY_BASE=SECRET token: SECRET",
    "password: hunter": "password: SECRET",
    "train --wandb-key abc --token=def --lr 3": "train --wandb-key SECRET --token=SECRET --lr 3",
    "['train', '--password', 'abc']": "['train', '--password', 'SECRET']",
    "docker login -p abc; curl -u jane:abc": "docker login -p SECRET curl -u SECRET",
    "Authorization: Bearer abc was refused": "Authorization: Bearer SECRET was refused",
    "X-Api-Key: abc and Cookie: a=b; c=d": "X-Api-Key: SECRET and Cookie: SECRET",
    "API key " + "0a1b" * 10 + " is revoked": "API key SECRET is revoked",
    "https://jane:p@ss(1)@pypi.acme.example/simple": "https://SECRET@HOST/...",
    "https://download.pytorch.org/whl/a?sig=abc&b=c": "https://download.pytorch.org/whl/a?SECRET",
    "s3://falcon/run7 and https://github.com/acme/x": "s3://HOST/... and https://github.com/...",
}
MACHINES = {
    "ask jane.doe+x@acme.example, or jane@login7": "ask USER@HOST, or USER@HOST",
    "peer 10.42.7.13:29500 (192.168.0.1), eth0:172.16.0.9<0>": (
        "peer ADDRESS:29500 (ADDRESS), eth0:ADDRESS<0>"
    ),
    "[fd00:1::5]:80 fe80::1ff:fe23:4567:890a%ib0 ::ffff:10.0.0.1": (
        "[ADDRESS]:80 ADDRESS%ib0 ::ffff:ADDRESS"
    ),
    "02:42:ac:11:00:02 or 02-42-AC-11-00-02": "ADDRESS or ADDRESS",
    "mi300-17.prod.acme-corp.example:29500 and db.acme.io": "HOST:29500 and HOST",
    "falcon:4711:4790 [3] NCCL WARN falcon is gone": "HOST:4711:4790 [3] NCCL WARN HOST is gone",
    "srun: error: tus1-p13-g2: task 3: Killed": "srun: error: HOST: task 3: Killed",
    "*** JOB 7 ON falcon CANCELLED": "*** JOB 7 ON HOST CANCELLED",
    "nodes mi-[01-04,07] and nid001234": "nodes HOST and HOST",
    "The node 'falcon_4711_0' has failed": "The node 'HOST' has failed",
    "connect to (falcon, 29500)": "connect to (HOST, 29500)",
    "MASTER_ADDR=falcon --rdzv_endpoint kite:29400": "MASTER_ADDR=HOST --rdzv_endpoint HOST:29400",
    "closed by remote peer smc-r07-03<40312>": "closed by remote peer HOST<40312>",
    "failed on smc300x-ccs-17": "failed on HOST",
    "lost [falcon]:5555 on node kite: Nodes chi[2761,2770]": (
        "lost [HOST]:5555 on node HOST: Nodes HOST"
    ),
    "pull registry.acme.example/falcon/train:7.2": "pull HOST:7.2",
    "user jane is not in render": "user USER is not in render",
    "uid=1000(jane) is jane": "uid=1000(USER) is USER",
}
PATHS = {
    "[/home/jane/falcon/a.so] `/data/falcon/b.py`": "[.../a.so] `.../b.py`",
    "/mnt/c/Users/Jane Doe/falcon/c.so is gone": ".../c.so is gone",
    "/lustre/my project/run7/last.pt is gone": "... is gone",
    "mount //kite/falcon/x": "mount ...",
    "PATH=/usr/bin:/scratch/falcon/bin": "PATH=/usr/bin:...",
    "../../home/jane/falcon/k.hip:4": ".../k.hip:4",
    "/work/falcon/lib/site-packages/torch/cuda/a.py": ".../site-packages/torch/cuda/a.py",
}
HARMLESS = [
    "ROCm 6.4.1.60401, HIP 7.15.26333, torch 2.13.0+rocm10.0.0, RCCL version 2.21.5.1",
    "nvidia-cublas-cu12==12.4.5.8 libamdhip64.so.7.2.0.1 firmware 00.85.112.142",
    "0000:05:00.0 and 0000:c5:00 (1002:74a1) at 12:30:45 on gfx942:sramecc+:xnack-",
    "Memory access fault by GPU node-2 (Agent handle: 0x55d0) on address 0x7f00a000",
    "torch.distributed.DistNetworkError in torch.nn.functional, self.net and scipy.io",
    "ProcessGroupNCCL.cpp:1970 c10::Error c10::add at hip_runtime.h:12 in setup.py:1234",
    "lost /opt/rocm-7.2.0/lib/libhsa-runtime64.so.1 /dev/dri/renderD128 /sys/class/kfd",
    "undefined symbol: hipMalloc@hip_4.2 memcpy@GLIBC_2.14 _ZN3c104cuda20getCurrentCUDAStreamEa",
    "max_tokens=4096 tokenizer=llama3 eos_token=2 key='weight' Invalid token: expired",
    "no kernel on MI300X for float8_e4m3fn on cuda:0, from bf16 to e4m3, on mlx5_0",
    "see https://rocm.docs.amd.com/a.html#b or tcp://127.0.0.1:29500 or env://",
    "Unexpected key: lm_head.weight2 in d2.engine.hooks, /99 on host memory",
    "hf_hub_download hipErrorNoBinaryForGpu x[0] 3/4 read/write </b> a / b",
]


def draft(project, log):
    file = project.write("../my.log", log + "\n")
    said = project.run("new", "sums/new", "--kind", "report", "--from-log", file).stdout
    folder = project.root / "snippets/sums/new"
    text = (folder / "match.toml").read_text() + (folder / "case.toml").read_text()
    manifest = tomllib.loads(text)
    assert re.search(manifest["signatures"][0], log)
    return manifest["source"][0]["quotes"][0], said + text


@pytest.mark.parametrize(("line", "left"), (SECRETS | MACHINES | PATHS).items())
def test_what_is_private_goes_and_the_signature_still_matches(project, line, left):
    quote, written = draft(project, f"error: it gave up, {line}")
    assert quote == f"error: it gave up, {left}"
    assert not re.search("(?i)jane|falcon|acme|Zq7|hunter", written)


@pytest.mark.parametrize("line", HARMLESS)
def test_the_error_itself_stays(project, line):
    project.environment.update(USER="root", HOSTNAME="gpu")
    assert draft(project, f"error: {line}")[0] == f"error: {line}"


def test_names_are_learnt_from_the_rest_of_the_log(project):
    log = 'File "/home/jane/a.py"\nerror: jane may not use falcon\n  host      : falcon'
    assert draft(project, log)[0] == "error: USER may not use HOST"


def test_a_cut_through_a_stand_in_leaves_a_signature_that_matches(project):
    assert "jane" not in draft(project, "error: " + "x" * 114 + ",10.1.2.3,/home/jane")[1]
