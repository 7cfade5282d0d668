"""The `oarlock` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from oarlock.cli import info, run


def _path(text: str) -> Path:
    """`Path.expanduser` would raise for a name such as `~old.pdparams`, which is no user's."""
    return Path(os.path.expanduser(text))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="oarlock", description="Runs PaddlePaddle programs on a small, fast engine."
    )
    parser.add_argument("--version", action="version", version=f"oarlock {info.release()}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str, usage: str | None = None) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, usage=usage)

    usage = "oarlock run [--report FILE] (SCRIPT | -m MODULE) [ARGUMENT ...]"
    purpose = "run a program on oarlock, even where PaddlePaddle is installed"
    command("run", purpose, usage).add_argument(
        "--report",
        metavar="FILE",
        help="write what the run met that oarlock lacks or does differently",
    )
    checking = command("check", "list the Paddle names and ops that oarlock lacks")
    checking.add_argument(
        "paths", nargs="+", type=_path, metavar="PATH", help="a folder, script, notebook or model"
    )
    checking.add_argument(
        "--all", action="store_true", help="list every use, whether or not it can run"
    )
    checking.epilog = "The status is 0 if nothing is lacking, 1 if something is, 2 for a bad PATH."
    command("inspect", "show what a checkpoint or a saved model holds").add_argument(
        "file", type=_path, metavar="FILE"
    )
    converting = command("convert", "write a saved model as ONNX, or in either format of Paddle")
    converting.add_argument("model", type=_path, metavar="MODEL", help="its file, prefix or folder")
    converting.add_argument("out", type=_path, metavar="OUT", help="a .onnx, .json or .pdmodel")
    converting.add_argument("--opset", type=int, help="ONNX's operator set, from 11 (default: 18)")
    shrinking = command("quantize", "write a saved model in int8, calibrated on samples")
    shrinking.add_argument("model", type=_path, metavar="MODEL", help="its file, prefix or folder")
    shrinking.add_argument(
        "--output", type=_path, required=True, metavar="PREFIX", help="of the new model's files"
    )
    shrinking.add_argument(
        "--samples",
        type=_path,
        nargs="+",
        action="extend",
        required=True,
        metavar="A.npz",
        help="each is one request, with an array for each input's name",
    )
    shrinking.add_argument(
        "--tolerance",
        type=float,
        help="the error to stay under, such as 0.02 (default: weigh each layer's against its gain)",
    )
    shrinking.add_argument(
        "--smallest", action="store_true", help="also quantize the layers that gain no speed"
    )
    timing = command("bench", "time a saved model, and show the time by kernel")
    timing.add_argument("model", type=_path, metavar="MODEL", help="its file, prefix or folder")
    timing.add_argument("--inputs", type=_path, metavar="A.npz", help="by name (default: random)")
    timing.add_argument("--seconds", type=float, default=2, help="how long to run it (default: 2)")
    timing.add_argument("--threads", type=int, help="default: as for any program")
    for each, free in (converting, "free"), (timing, "a batch of one"):
        each.add_argument(
            "--shape",
            action="append",
            default=[],
            metavar="NAME=SIZES",
            help=f"the shape of an input, such as image=-1,3,640,640, where -1 is {free}",
        )
    command("info", "show the version, instruction set, threads and devices")
    return parser


def _dispatch(arguments: list[str]) -> int:
    parser = _parser()
    if arguments[:1] == ["run"] and arguments[1:2] not in (["-h"], ["--help"]):
        # Parsed by hand, since all that follows `--report` belongs to Python and to the program.
        report, rest = None, arguments[1:]
        if rest[:1] == ["--report"] and rest[1:]:
            _, report, *rest = rest
        elif rest and rest[0].startswith("--report"):
            report = rest.pop(0).partition("=")[2]
        if not rest or report == "":
            parser.error("run needs a script, or -m and a module, and --report needs a file")
        return run.main(rest, None if report is None else _path(report))
    options = parser.parse_args(arguments)
    from oarlock.cli import bench, check, contents, convert, quantize  # late, so `run` starts fast

    if options.command == "check":
        return check.main(options.paths, options.all)
    if options.command == "bench":
        return bench.main(
            options.model, options.inputs, options.shape, options.seconds, options.threads
        )
    if options.command == "quantize":
        return quantize.main(
            options.model, options.output, options.samples, options.tolerance, options.smallest
        )
    if options.command == "convert":
        return convert.main(options.model, options.out, options.opset, options.shape)
    print(info.text() if options.command == "info" else contents.text(options.file))
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file's name may be outside its encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`; Python would complain again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ImportError, OSError, ValueError, NotImplementedError) as error:
        print(f"oarlock: {error}", file=sys.stderr)
        return 2
    return status
