"""`python -m paddle.distributed.launch train.py`."""

import argparse
import os
import signal
import sys


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m paddle.distributed.launch",
        description="Run a script in several processes, on MPI. For several hosts, run this once.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--nproc_per_node", type=int, default=1, help="the processes on each host")
    add("--ips", help="the hosts, with commas between them; mpiexec reaches them by ssh")
    add("--nnodes", type=int, help="the number of hosts, which must agree with --ips")
    add("--log_dir", help="write each rank's output to workerlog.RANK here, and show rank 0's")
    add("--mpiexec", help="the command that starts the ranks, with options of its own")
    add("--run_mode", choices=["collective"], help=argparse.SUPPRESS)
    add("--master", "--rank", dest="rendezvous", help=argparse.SUPPRESS)
    add("--devices", "--gpus", help=argparse.SUPPRESS)
    add("script")
    add("arguments", nargs=argparse.REMAINDER)
    return parser


def launch() -> None:
    """Run the script that the command line names, and exit with the job's status."""
    from oarlock.distributed.launch.job import Job, host_list  # which imports from this package

    parser = _parser()
    options = parser.parse_args()
    hosts = host_list(options.ips)
    if options.devices is not None:
        parser.error("the ranks run on the CPU; give --nproc_per_node in place of the devices")
    if options.rendezvous is not None or options.nnodes not in (None, len(hosts) or 1):
        parser.error("for several hosts, run this once and name them all in --ips, or use srun")
    if not os.path.exists(options.script):
        parser.error(f"there is no script {options.script!r}")
    command = [options.script, *options.arguments]
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        job = Job(command, options.nproc_per_node, hosts, options.log_dir, options.mpiexec)
        sys.exit(job.wait())
    except (ImportError, OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
