import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.support.work import wait_until

RESUMIDE = [sys.executable, "-m", "resumide"]
# The real supervisor, over children that fork as gunicorn and Celery do but need no database.
UNPREPARED = """
import os, sys, time
from resumide.commands import serve
def idle(*_):
    if os.fork():
        os.write(1, b"started\\n")
    time.sleep(300)
serve.prepare, serve.serve_pages, serve.work = str, idle, idle
serve.main(sys.argv[1:])
"""


@pytest.fixture
def embedded(tmp_path):
    skipped = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
    return {
        **{k: v for k, v in os.environ.items() if k not in skipped},
        "RESUMIDE_DATA": str(tmp_path / "data"),
    }


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def test_serve_reads_a_resume_on_the_embedded_default_and_ctrl_c_stops_all_of_it(embedded):
    port = spare_port()
    serve = [*RESUMIDE, "serve", "--port", str(port)]
    with subprocess.Popen(serve, env=embedded, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any(f"http://127.0.0.1:{port}/" in line for line in server.stderr)
            assert "make_admin" in server.stderr.readline()
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", follow_redirects=True, timeout=60) as web:

                def post(address, **fields):
                    return web.post(address, data={**fields, "csrfmiddlewaretoken": web.cookies["csrftoken"]})

                assert web.get("/healthz").status_code == 200
                assert "--accent" in web.get("/static/css/resumide.css").text
                assert "default-src 'self'" in web.get("/accounts/signup/").headers["Content-Security-Policy"]
                post("/accounts/signup/", email="first@example.com", password1="a long enough password")
                waiting = post("/sample/try").url
                wait_until(lambda: web.get(waiting).url.path.endswith("/requirements"))
                assert "Fernhollow Markets" in web.get(f"{waiting}score").text
        finally:
            server.send_signal(signal.SIGINT)
        # Every child shares this pipe, so it closes only when the last of them has gone.
        assert "Stopped." in server.communicate(timeout=60)[1]
    assert server.returncode == 0


def test_a_data_folder_has_one_serve_and_kill_9_frees_it(embedded):
    def serve_on(port):
        return [sys.executable, "-c", UNPREPARED, "--port", str(port)]

    port, started = spare_port(), []
    with subprocess.Popen(serve_on(port), env=embedded, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert [server.stdout.readline() for _ in range(3)] == ["started\n"] * 3
            wait_until(lambda: len(psutil.Process(server.pid).children()) == 4)
            started = psutil.Process(server.pid).children(recursive=True)
            for asked in (port, spare_port()):
                second = subprocess.run(
                    serve_on(asked), env=embedded, capture_output=True, text=True, timeout=60
                )
                assert second.returncode == 1
                assert "already running" in second.stderr and f":{port}/" in second.stderr
                assert "--port" not in second.stderr
            server.kill()
            server.communicate(timeout=60)  # ends when every process that shares the pipe has gone
        finally:
            server.kill()
            for process in started:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
    with subprocess.Popen(serve_on(port), env=embedded, stdout=subprocess.PIPE, text=True) as again:
        try:
            assert again.stdout.readline() == "started\n"
            wait_until(lambda: len(psutil.Process(again.pid).children()) == 4)
        finally:
            again.kill()  # its watchdog ends the others, for which a polite stop would wait


def test_a_busy_port_is_named(embedded):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        serve = [*RESUMIDE, "serve", "--port", str(busy.getsockname()[1])]
        done = subprocess.run(serve, env=embedded, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "--port" in done.stderr


@pytest.mark.parametrize("words", [[], ["prase", "resume.pdf"], ["serve", "--port", "eighty"]])
def test_wrong_usage_exits_with_2(embedded, words):
    done = subprocess.run([*RESUMIDE, *words], env=embedded, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "usage:" in done.stderr


def test_a_command_that_needs_the_database_says_when_it_is_not_made_yet(embedded):
    command = [*RESUMIDE, "make_admin", "first@example.com"]
    done = subprocess.run(command, env=embedded, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "resumide migrate" in done.stderr
