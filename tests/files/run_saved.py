"""The original, or onnxruntime, runs each model in a folder on the inputs that lie beside it.

    python run_saved.py FOLDER json|pdmodel|onnx

`NAME.feeds` holds a list of feeds. `NAME.found` gets the results for each, up to the first error,
and then its text.
"""

import importlib
import multiprocessing
import os
import pickle
import signal
import sys
from pathlib import Path


def on_paddle(prefix, all_feeds):
    from paddle import enable_static, static

    enable_static()
    with static.scope_guard(static.Scope()):
        executor = static.Executor()
        program, names, fetches = static.load_inference_model(prefix, executor)
        for feeds in all_feeds:
            yield executor.run(program, {name: feeds[name] for name in names}, fetches)


def on_onnxruntime(prefix, all_feeds):
    import onnx
    import onnxruntime

    onnx.checker.check_model(f"{prefix}.onnx", full_check=True)
    session = onnxruntime.InferenceSession(f"{prefix}.onnx")
    for feeds in all_feeds:
        yield session.run(None, feeds)


def work(run, paths, taken):
    while (at := taken.value) < len(paths):
        taken.value += 1
        signal.alarm(30)  # the original's executor can wait for ever after a kernel has raised
        found, target = [], paths[at].with_suffix(".found")
        target.write_bytes(pickle.dumps(found))
        try:
            for results in run(str(target.with_suffix("")), pickle.loads(paths[at].read_bytes())):
                found.append(results)
                target.write_bytes(pickle.dumps(found))
        except Exception as error:
            text = f"{type(error).__name__}: {str(error).strip()[-400:]}"
            target.write_bytes(pickle.dumps([*found, text]))


def main(folder, kind):
    os.environ.update(FLAGS_enable_pir_api=str(int(kind == "json")), ORT_DISABLE_TELEMETRY="1")
    importlib.import_module("onnxruntime" if kind == "onnx" else "paddle")  # once, for all workers
    run = on_onnxruntime if kind == "onnx" else on_paddle
    paths, processes = sorted(Path(folder).glob("*.feeds")), multiprocessing.get_context("fork")
    taken = processes.Value("i", 0)
    while taken.value < len(paths):  # some models end the runtime's process
        worker = processes.Process(target=work, args=(run, paths, taken))
        worker.start()
        worker.join()


if __name__ == "__main__":
    main(*sys.argv[1:])
