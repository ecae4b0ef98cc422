import hashlib
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from pulink import InputError
from pulink.fetch import Source, check_downloads, check_mirror, fetch

DATA = b"1 2\n" * 1000


def source(url):
    return Source("net.txt", url, hashlib.sha256(DATA).hexdigest())


@pytest.fixture(autouse=True)
def no_pause_between_retries(monkeypatch):
    monkeypatch.setattr("pooch.core.time.sleep", lambda seconds: None)


@pytest.fixture
def server():
    """A loopback server that sends `replies` in turn, each promising the whole file."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            http.paths.append(self.path)
            self.send_response(200)
            self.send_header("Content-Length", str(len(DATA)))
            self.end_headers()
            self.wfile.write(http.replies.pop(0))

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        http.url, http.paths = f"http://127.0.0.1:{http.server_port}", []
        Thread(target=http.serve_forever, args=[0.01]).start()
        yield http
        http.shutdown()


def test_a_download_that_is_cut_short_or_wrong_is_tried_again(server, tmp_path):
    server.replies = [DATA[:100], DATA[::-1], DATA]
    fetch(source(f"{server.url}/origin"), tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [DATA]


@pytest.mark.parametrize("reply", [DATA[:100], DATA[::-1]], ids=["short", "wrong"])
def test_a_download_that_keeps_failing_leaves_no_file(server, tmp_path, reply):
    server.replies = [reply] * 3
    with pytest.raises(InputError, match="Run again"):
        fetch(source(f"{server.url}/origin"), tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_mirror_serves_files_by_name(server, tmp_path):
    server.replies = [DATA]
    fetch(source(f"{server.url}/origin"), tmp_path / "a b", mirror=f"{server.url}/mirror/")
    fetch(source(f"{server.url}/origin"), tmp_path / "copy", mirror=str(tmp_path / "a b"))
    assert server.paths == ["/mirror/net.txt"]
    assert (tmp_path / "copy" / "net.txt").read_bytes() == DATA


def test_without_a_network_the_error_names_the_ways_out(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/origin"
        with pytest.raises(InputError) as error:
            fetch(source(url), tmp_path)
    ways = f"save it as {tmp_path / 'net.txt'}", url, "mirror=", "demo"
    assert all(words in str(error.value) for words in ways)


def test_a_mirror_folder_must_exist(tmp_path):
    check_mirror(str(tmp_path))
    with pytest.raises(InputError, match=r"there is no folder .*absent"):
        check_mirror(str(tmp_path / "absent"))


def test_a_file_damaged_after_its_download_is_refused(tmp_path):
    (tmp_path / "net.txt").write_bytes(DATA)
    check_downloads(tmp_path, [source("")])
    (tmp_path / "net.txt").write_bytes(DATA[:-4])
    with pytest.raises(InputError, match="Delete it"):
        check_downloads(tmp_path, [source("")])
