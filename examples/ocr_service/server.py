"""Reads the text in pictures, over HTTP, with a PP-OCR detector and recogniser.

    python server.py MODELS
    curl --data-binary @page.png http://127.0.0.1:8000/ocr

MODELS holds the saved models `det/inference.*` and `rec/inference.*`, and the recogniser's
characters in `keys.txt`, one to a line. Lines of text must run across the picture, not at a slant.
"""

import argparse
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from paddle import inference

MOST_BYTES = 20 * 2**20
LONGEST_SIDE, LINE_HEIGHT, WIDEST_LINE = 1280, 48, 4096


class Model:
    """A saved model that takes one picture: blue, green and red, each from -1 to 1."""

    def __init__(self, folder):
        program = folder / "inference.json"
        program = program if program.exists() else folder / "inference.pdmodel"
        config = inference.Config(str(program), str(folder / "inference.pdiparams"))
        self.predictor = inference.create_predictor(config)
        self.turn = threading.Lock()  # one request keeps all cores busy

    def __call__(self, picture):
        planes = np.asarray(picture, "float32")[:, :, ::-1].transpose(2, 0, 1) / 127.5 - 1
        with self.turn:
            source = self.predictor.get_input_handle(self.predictor.get_input_names()[0])
            source.copy_from_cpu(planes[None])
            self.predictor.run()
            result = self.predictor.get_output_handle(self.predictor.get_output_names()[0])
            return result.copy_to_cpu()[0]


class Reader:
    def __init__(self, models):
        self.detector, self.recogniser = Model(models / "det"), Model(models / "rec")
        lines = (models / "keys.txt").read_text(encoding="utf-8-sig").split("\n")
        keys = [line.strip(" \t") or " " for line in lines if line]
        self.characters = np.array(["", *keys, " "])  # class 0 is the blank between characters
        classes = self.recogniser(Image.new("RGB", (LINE_HEIGHT, LINE_HEIGHT))).shape[-1]
        if classes != len(self.characters):
            raise ValueError(f"keys.txt needs {classes - 2} characters, and has {len(keys)}")

    def boxes(self, picture):
        """Left, top, right and bottom of each line."""
        shrink = min(1, LONGEST_SIDE / max(picture.size))
        size = [32 * max(1, round(side * shrink / 32)) for side in picture.size]
        chances = self.detector(picture.resize(size, Image.Resampling.BILINEAR))[0]
        for rows, columns in ndimage.find_objects(ndimage.label(chances > 0.3)[0]):
            height, width = chances[rows, columns].shape
            if min(height, width) >= 3 and chances[rows, columns].mean() >= 0.5:
                margin = 0.8 * height * width / (height + width)  # it marks only a line's core
                first = np.array([columns.start, rows.start]) - margin
                last = np.array([columns.stop, rows.stop]) + margin
                corners = np.clip([first, last], 0, size) * picture.size / size
                yield [*map(int, np.floor(corners[0])), *map(int, np.ceil(corners[1]))]

    def text(self, line):
        width = np.clip(round(LINE_HEIGHT * line.width / line.height), LINE_HEIGHT, WIDEST_LINE)
        classes = self.recogniser(line.resize((width, LINE_HEIGHT))).argmax(-1)
        return "".join(self.characters[classes[np.diff(classes, prepend=0) != 0]])

    def __call__(self, picture):
        lines = [{"box": box, "text": self.text(picture.crop(box))} for box in self.boxes(picture)]
        return [line for line in lines if line["text"]]


def opened(data):
    """The picture upright and in colour, with white behind what is transparent."""
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


class Handler(BaseHTTPRequestHandler):
    timeout = 60

    def do_POST(self):
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > MOST_BYTES:
            return self.answer(413, {"error": f"needs a Content-Length of at most {MOST_BYTES}"})
        data = self.rfile.read(int(length))
        if self.path != "/ocr":
            return self.answer(404, {"error": "post the picture to /ocr"})
        try:
            picture = opened(data)
        except (OSError, ValueError, Image.DecompressionBombError) as error:
            return self.answer(400, {"error": f"cannot read the picture: {error}"})
        return self.answer(200, {"lines": self.server.read(picture)})

    def answer(self, status, content):
        body = json.dumps(content, ensure_ascii=False).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("models", type=Path)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free")
    args = parser.parse_args()
    try:
        read = Reader(args.models)
    except (OSError, ValueError, RuntimeError) as error:
        parser.exit(1, f"cannot load the models in {args.models}: {error}\n")
    with ThreadingHTTPServer((args.host, args.port), Handler) as server:
        server.read = read
        print(f"serving on http://{args.host}:{server.server_port}/ocr", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
