"""An installation that real processes work on, and the means to harm those processes."""

import fcntl
import os
import resource
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from service.usecases.audit.auditing import audit
from service.usecases.context import operator_of
from service.usecases.installation import DATABASE_FILE, Installation
from tests.support.needs import ROOT
from tests.support.processes import COMMAND, Server, environment, free_port, wait_until_up

PATIENCE_SECONDS = 120
GLANCE_SECONDS = 0.003


def wait_for(condition, pause=GLANCE_SECONDS):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "what the test waits for does not happen"
        time.sleep(pause)


class Site:
    """The test holds no SQLite connection while a process runs, so whoever opens the file next must recover it."""

    def __init__(self, folder, url):
        self.folder, self.url = folder, url
        self._watcher = None

    def opened(self):
        return Installation(self.folder, self.url)

    def close(self):
        if self._watcher:
            self._watcher.close()

    @contextmanager
    def running(self, *arguments, largest_file=None):
        """The command, in a process group of its own."""

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, resource.RLIM_INFINITY))

        # Under a limit, Python would leave half a compiled module behind.
        env = environment(self.folder, self.url) | {"PYTHONDONTWRITEBYTECODE": "1"}
        how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "start_new_session": True}
        command = [*COMMAND, *map(str, arguments)]
        with subprocess.Popen(command, env=env, cwd=ROOT, preexec_fn=largest_file and limit, **how) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)

    def run(self, *arguments, status=0, largest_file=None):
        """What the command says on stderr."""
        with self.running(*arguments, largest_file=largest_file) as process:
            _, complaint = process.communicate(timeout=PATIENCE_SECONDS)
        assert process.returncode == status, complaint
        return complaint

    @contextmanager
    def serving(self):
        port = free_port()
        with self.running("serve", "--port", port) as process:
            wait_until_up(server := Server(process, port))
            yield server

    def is_writing(self):
        """Whether a process is inside a write transaction, as the system or PostgreSQL sees it."""
        if self.url:
            self._watcher = self._watcher or psycopg.connect(self.url, autocommit=True)
            writers = """SELECT 1 FROM pg_stat_activity
                WHERE datname = current_database() AND backend_type = 'client backend' AND backend_xid IS NOT NULL"""
            return bool(self._watcher.execute(writers).fetchall())
        with suppress(FileNotFoundError), (self.folder / f"{DATABASE_FILE}-writers").open("rb") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def must_pass_audit(self, name):
        with self.opened() as installation:
            report = audit(operator_of(installation, name))
            assert report["ok"], report["findings"]
            if not self.url:
                with installation.database.reading() as transaction:
                    assert transaction.cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def kill_at_work(process, is_at_work, delay):
    """Let the work begin and run for a while, then freeze the process, see that it is at work, and kill -9 it.

    Says whether that happened before the process ended by itself.
    """
    wait_for(lambda: process.poll() is not None or is_at_work())
    time.sleep(delay)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None:
        assert time.monotonic() < deadline, "the process is never seen at work"
        os.killpg(process.pid, signal.SIGSTOP)
        time.sleep(GLANCE_SECONDS)
        if is_at_work():
            os.killpg(process.pid, signal.SIGKILL)
            wait_for(lambda: process.poll() is not None)
            return process.returncode == -signal.SIGKILL
        os.killpg(process.pid, signal.SIGCONT)
        time.sleep(GLANCE_SECONDS)
    assert process.returncode == 0, process.stderr.read()
    return False


def seconds_at_work(process, is_at_work):
    """From the first sight of the work to the last, in a run that is left alone."""
    sights = []
    while process.poll() is None:
        sights += [time.monotonic()] if is_at_work() else []
        time.sleep(GLANCE_SECONDS)
    assert process.returncode == 0, process.stderr.read()
    return sights[-1] - sights[0] if sights else 0


def limit_files(server, largest):
    """No file of the server's may grow past this size, as on a full disk. None makes room again."""
    pid, endless = server.process.pid, resource.RLIM_INFINITY
    workers = [child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]
    for member in (pid, *map(int, workers)):
        resource.prlimit(member, resource.RLIMIT_FSIZE, (endless if largest is None else largest, endless))
