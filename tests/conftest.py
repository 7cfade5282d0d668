"""Fixtures that many tests share."""

import functools
import http.server
import threading
import urllib.request

import pytest
from paddle.utils import download

from oarlock._backends.native import lib
from oarlock.jit.trace import Trace


class Handler(http.server.BaseHTTPRequestHandler):
    def __init__(self, files, requests, *arguments):
        self.files, self.requests = files, requests
        super().__init__(*arguments)

    def do_GET(self):
        self.requests.append(self.path)
        name = self.path[1:].partition("?")[0]
        if name not in self.files:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(self.files[name]) + (name == "cut")))
        self.end_headers()
        return self.wfile.write(self.files[name])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _no_shortcuts_from_other_tests():
    lib.forget_shortcuts()
    lib.set_shortcut_patience(4)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A local one, which is the only address that a test may download from."""
    files, requests = {}, []
    with http.server.HTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, files, requests)
    ) as local:
        local.files, local.requests, local.url = (
            files,
            requests,
            f"http://127.0.0.1:{local.server_port}/",
        )
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def open_local(url, timeout):
            assert url.startswith(local.url)
            return opener.open(url, timeout=timeout)

        monkeypatch.setattr(urllib.request, "urlopen", open_local)
        monkeypatch.setattr(download, "WEIGHTS_HOME", str(tmp_path / "weights"))
        monkeypatch.setattr(download, "DATA_HOME", str(tmp_path / "data"))
        threading.Thread(target=local.serve_forever, args=(0.01,), daemon=True).start()
        yield local
        local.shutdown()


@pytest.fixture
def replays(monkeypatch):
    """It gains an item whenever a graph stands for a call of a `to_static` function."""
    found, finish = [], Trace.finish
    monkeypatch.setattr(Trace, "finish", lambda *given: found.append(1) or finish(*given))
    return found
