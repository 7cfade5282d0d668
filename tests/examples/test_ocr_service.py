"""The OCR service, on two small models for which a bar's colour is a letter."""

import http.client
import io
import json
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import paddle.nn.functional as F
import pytest
from PIL import Image

import paddle
from paddle import nn

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "examples" / "ocr_service"
COLOURS = {"r": (255, 0, 0), "ü": (0, 255, 0), "蓝": (0, 0, 255)}


class Nearest(nn.Conv2D):
    """Scores how near a pixel is to white, and to each colour."""

    def __init__(self):
        super().__init__(3, 4, 1, bias_attr=False)
        colours = paddle.to_tensor([(255, 255, 255), *COLOURS.values()]).flip(1) / 127.5 - 1
        self.weight.set_value(colours.reshape([4, 3, 1, 1]))


class Detector(Nearest):
    def forward(self, x):
        ink = F.sigmoid(-10 * super().forward(x)[:, :1])
        return F.max_pool2d(ink, [1, 15], 1, [0, 7])


class Recogniser(Nearest):
    def forward(self, x):
        chances = F.softmax(super().forward(x)[:, :, 24].transpose([0, 2, 1]))
        return F.pad(chances, [0, 0, 0, 0, 0, 1])  # it never sees a space


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    models = tmp_path_factory.mktemp("models")
    spec = [paddle.static.InputSpec([1, 3, None, None])]
    paddle.jit.save(Detector(), str(models / "det" / "inference"), spec)
    paddle.jit.save(Recogniser(), str(models / "rec" / "inference"), spec)
    keys = " \r\n".join(COLOURS) + "\r\n\r\n"
    (models / "keys.txt").write_bytes(keys.encode("utf-8-sig"))  # as Notepad would
    return models


@pytest.fixture(scope="module")
def post(models):
    command = [sys.executable, FOLDER / "server.py", models, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:

        def post(data, path="/ocr", **headers):
            connection = http.client.HTTPConnection("127.0.0.1", port)
            connection.request("POST", path, data, headers)
            with connection.getresponse() as response:
                return response.status, json.load(response)

        try:
            port = int(re.search(r":(\d+)/ocr", server.stdout.readline())[1])
            yield post
        finally:
            server.terminate()


def page(*lines, background="white", size=(320, 224)):
    picture, file = Image.new("RGBA", size, background), io.BytesIO()
    for row, line in enumerate(lines):
        for column, letter in enumerate(line):
            left, top = 40 + 20 * column, 30 + 70 * row
            picture.paste(COLOURS[letter], (left, top, left + 10, top + 20))
    picture.save(file, "PNG")
    return file.getvalue()


def texts(answer):
    assert answer[0] == 200
    return [line["text"] for line in answer[1]["lines"]]


def test_lines_are_read_from_the_top(post):
    answer = post(page("rr蓝ü", "ü蓝"))
    assert texts(answer) == ["rr蓝ü", "ü蓝"]
    left, top, right, bottom = answer[1]["lines"][1]["box"]
    assert 10 < left < 40 and 80 < top < 100 and 70 < right < 100 and 120 < bottom < 140


def test_other_pictures(post):
    assert texts(post(page("蓝r", background=(0, 0, 0, 0)))) == ["蓝r"]
    assert texts(post(page("蓝r", size=(1500, 301)))) == ["蓝r"]
    assert texts(post(page(size=(1, 1)))) == []


def test_requests_at_once_get_their_own_answers(post):
    lines = ["r" * count + "ü" for count in range(1, 9)]
    with ThreadPoolExecutor(4) as threads:
        assert [texts(answer)[0] for answer in threads.map(post, map(page, lines))] == lines


def test_bad_requests_are_told_why(post):
    for data in b"", b"no picture", page("r")[:-200]:
        status, answer = post(data)
        assert status == 400 and "cannot read the picture" in answer["error"]
    assert post(page(), "/other")[0] == 404
    assert post(None, **{"Content-Length": str(2**30)})[0] == 413


def test_what_is_wrong_with_the_models_is_named(models, tmp_path):
    shutil.copytree(models, tmp_path / "other")
    (tmp_path / "other" / "keys.txt").write_text("r\n")
    for folder, cause in ("absent", "inference.pdmodel"), ("other", "needs 3 characters"):
        command = [sys.executable, FOLDER / "server.py", tmp_path / folder, "--port", "0"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=600)
        assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr


def test_the_image_copies_files_that_exist():
    lines = map(shlex.split, (FOLDER / "Dockerfile").read_text().splitlines())
    copied = [name for words in lines if words[:1] == ["COPY"] for name in words[1:-1]]
    assert "examples/ocr_service/server.py" in copied
    assert [name for name in copied if name[0] not in "-/" and not (ROOT / name).exists()] == []
