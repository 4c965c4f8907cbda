"""Chromium against a live server, with a real Celery worker on the test's database and broker."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.people import client_of
from tests.support.work import child_environment, wait_for_runs

PATIENCE_MS = 30_000
HEADLESS_SHELL = "chromium-headless-shell"  # the same engine, which builds no window for each test
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("CHROMIUM", HEADLESS_SHELL), "chromium", "google-chrome", "chromium-browser")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Chromium, or set CHROMIUM to its path."
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
            yield browser
            browser.close()


@pytest.fixture(scope="session")
def worker(django_db_setup):
    command = [sys.executable, "-m", "resumide", "worker", "--processes", "1"]
    process = subprocess.Popen(command, env=child_environment(), process_group=0)
    yield process
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@pytest.fixture
def open_page(chromium, live_server, worker, transactional_db):
    """Opens a tab, signed in as `user`. A script error or a CSP violation fails the test."""
    contexts, problems = [], []

    def open_page(user=None, *, javascript=True, width=1280, dark=False):
        context = chromium.new_context(
            base_url=live_server.url,
            java_script_enabled=javascript,
            viewport={"width": width, "height": 900},
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
        )
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        if user:
            name = settings.SESSION_COOKIE_NAME
            session = client_of(user).cookies[name].value
            context.add_cookies([{"name": name, "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    wait_for_runs()
    assert not problems
