"""The options of Paddle's launcher. Each acts, is refused by name, or has nothing to act on."""

import argparse
import os
import re
import shutil
from typing import Any

from oarlock.distributed.launch.rank import FIRST_PORT

_NO_SERVERS = "there are no parameter servers"
_NO_AUTO = "there is no automatic parallelism"
_REFUSED = {
    **dict.fromkeys(("servers", "server_num", "trainers", "trainer_num"), _NO_SERVERS),
    **dict.fromkeys(("auto_parallel_config", "auto_tuner_json"), _NO_AUTO),
    **dict.fromkeys(("npus", "xpus"), "the devices are CPUs and GPUs"),
}
# The launcher keeps no log of its own, watches no GPU, and has one way to connect the ranks.
_NO_EFFECT = "log_level enable_gpu_log legacy backend with_gloo gloo_port elastic_timeout"
# Where an option's variable is not PADDLE_ and its name. None is for no variable.
_VARIABLES = {
    "host": "POD_IP",
    "servers": "PADDLE_SERVERS_ENDPOINTS",
    "auto_cluster_config": "PADDLE_AUTO_CLUSTER",
    **dict.fromkeys(("trainers", "trainer_num", "mpiexec")),
}


def _flag(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise argparse.ArgumentTypeError(f"needs true or false, got {text!r}")
    return text.lower() in ("1", "true", "yes", "on")


def _count(text: str) -> int:
    if not (found := re.fullmatch(r"([1-9]\d*)(:\1)?", text)):
        raise argparse.ArgumentTypeError(f"needs one number, as a job cannot grow, got {text!r}")
    return int(found[1])


def _address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:http://|tcp://)?([\w.-]+):(\d+)", text)
    if not found or int(found[2]) >= 2**16:
        raise argparse.ArgumentTypeError(f"needs HOST:PORT, with no etcd, got {text!r}")
    return found[1], int(found[2])


def listed(text: str | None) -> list[str]:
    return [item.strip() for item in (text or "").split(",") if item.strip()]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m paddle.distributed.launch",
        description="Run a script in several processes, on MPI. "
        "Most options may also come from a variable, such as PADDLE_NNODES.",
        allow_abbrev=False,
    )

    def add(
        *names: str, help: str = argparse.SUPPRESS, default: object = None, **more: Any
    ) -> None:
        variable = _VARIABLES.get(names[0], f"PADDLE_{names[0].upper()}")
        default = (variable and os.environ.get(variable)) or default
        parser.add_argument(*(f"--{name}" for name in names), help=help, default=default, **more)

    add("nproc_per_node", type=int, help="the processes on a host; by default 1, or one a device")
    add("devices", "gpus", "selected_gpus", type=listed, default="", help="the ranks' GPUs: 0,1")
    add("master", type=_address, help="HOST:PORT of the first host, if each host runs this")
    add("nnodes", type=_count, help="the number of hosts")
    add("rank", type=int, default=-1, help="this host's number; by default in order of arrival")
    add("sort_ip", type=_flag, default=False, help="number the other hosts by their addresses")
    add("job_id", default="default", help="a name, which all hosts of the job must give")
    add("ips", type=listed, default="", help="the hosts, if this runs once and reaches them by ssh")
    add("host", help="this host's address, for PADDLE_TRAINER_ENDPOINTS")
    add("start_port", "started_port", type=int, default=FIRST_PORT, help="the first port there")
    add("log_dir", help="write each rank's output to workerlog.RANK here, and show rank 0's")
    add("log_overwrite", type=_flag, default=False, help="start those files afresh")
    add("elastic_level", type=int, default=-1, help="1 starts a job again when it fails")
    add("max_restart", type=int, default=3, help="how many times")
    add("mpiexec", help="the command that starts the ranks, with options of its own")
    add("run_mode", default="collective")
    add("auto_cluster_config", type=_flag, default=False)
    for name in (*_REFUSED, *_NO_EFFECT.split()):
        add(name)
    parser.add_argument("script", help="a Python file, or any program")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    return parser


def parse() -> argparse.Namespace:
    """`master` is left None unless each of several hosts runs the launcher."""
    parser = _parser()
    options = parser.parse_args()
    for name, reason in (_REFUSED | {"auto_cluster_config": _NO_AUTO}).items():
        if getattr(options, name) not in (None, False, "0" if name == "server_num" else None):
            parser.error(f"--{name} cannot work: {reason}")
    if options.run_mode != "collective":
        parser.error(f"--run_mode must be collective: {_NO_SERVERS}")
    if not os.path.exists(options.script) and shutil.which(options.script) is None:
        parser.error(f"there is no script {options.script!r}")
    if options.nproc_per_node is None:
        options.nproc_per_node = len(options.devices) or 1
    options.nnodes = options.nnodes or len(options.ips) or 1
    if options.ips and options.rank >= 0:
        options.master = options.master or (options.ips[0], options.start_port)
    if options.nnodes == 1 and options.master:
        os.environ["PADDLE_MASTER"], options.master = "{}:{}".format(*options.master), None
        options.ips = []
    if options.master is None and options.nnodes != (len(options.ips) or 1):
        parser.error("--nnodes needs --master HOST:PORT on each host, or as many --ips")
    if options.rank >= options.nnodes:
        parser.error(f"--rank must be below --nnodes, which is {options.nnodes}")
    if options.elastic_level > (0 if options.master else 1):
        parser.error("--elastic_level can be 1 at most, and with --master no job starts again")
    return options
