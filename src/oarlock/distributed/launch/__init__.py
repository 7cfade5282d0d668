"""`python -m paddle.distributed.launch train.py`."""

import signal
import sys


def launch() -> None:
    """Run the script that the command line names, and exit with the job's status."""
    from oarlock.distributed.launch import job, meeting, options  # which import from this package

    given = options.parse()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        ranks = job.Ranks(
            [given.script, *given.arguments],
            given.nproc_per_node,
            given.devices,
            given.log_dir,
            given.log_overwrite,
            given.start_port,
        )
        if given.master:
            sys.exit(meeting.run(ranks, given))
        for left in range(max(given.max_restart, 0) * (given.elastic_level == 1), -1, -1):
            status = job.start(ranks, given.ips, given.mpiexec, given.host).wait()
            if not (status and left):
                sys.exit(status)
            print(f"launch: starting the job again, at most {left} more times", file=sys.stderr)
            ranks = ranks._replace(log_overwrite=False)
    except (ImportError, OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
