# RapidOCR, unmodified, on paddle.inference: three PP-OCR models in the 2.x format read a page. With
# `--time paddle` or `--time onnxruntime` it prints the seconds a page takes there, and the peak MB.
import importlib
import json
import resource
import statistics
import sys
import timeit
from pathlib import Path

timing = sys.argv[1:2] == ["--time"]
engine = importlib.import_module(f"rapidocr_{sys.argv[2] if timing else 'paddle'}").RapidOCR()
page = str(Path(__file__).with_name("page.png"))

lines, _ = engine(page)
if timing:
    seconds = statistics.median(timeit.repeat(lambda: engine(page), number=1, repeat=7))
    print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
else:
    boxes, texts, scores = zip(*lines, strict=True)
    boxes = [[float(value) for corner in box for value in corner] for box in boxes]
    print(json.dumps({"texts": texts, "scores": [float(s) for s in scores], "boxes": boxes}))
