"""A throwaway PostgreSQL server, and a PgBouncer in front of it."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from service.usecases.installation import Installation
from tests.support.needs import missing
from tests.support.processes import free_port


def _memory_disk():
    return "/dev/shm" if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2**32 else None


def _answers(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


class Postgres:
    def __init__(self, durable=False):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self._programs = Path(debian[-1] if debian else shutil.which("initdb") or missing("a PostgreSQL server")).parent
        # The server will not run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self._durable = durable
        self._numbers, self._made = count(), []
        self.port = free_port()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="cardnight-pg-", dir=None if self._durable else _memory_disk()))
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "cardnight", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        self._execute("CREATE DATABASE migrated")
        with tempfile.TemporaryDirectory() as folder:
            Installation(Path(folder), self._url("migrated")).close()
        return self

    def __exit__(self, *_exception):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync={'on' if self._durable else 'off'}"
        self._run("pg_ctl", "start", "-w", "-l", self._folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self, migrated=True):
        name = f"test_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {'migrated' if migrated else 'template0'}")
        self._made.append(name)
        return self._url(name)

    def drop_databases(self):
        """Each has hundreds of files, which take minutes to delete once they have reached a disk."""
        while self._made:
            self._execute(f"DROP DATABASE IF EXISTS {self._made.pop()} WITH (FORCE)")

    @contextmanager
    def pooled(self, url):
        """The address of a database through PgBouncer, which lends its connections in turn, a transaction each."""
        pgbouncer = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin") or missing("pgbouncer")
        port, settings = free_port(), self._folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=cardnight\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        pooled_url = url.replace(f":{self.port}/", f":{port}/")
        with subprocess.Popen([pgbouncer, "--quiet", settings], user=self._user) as process:
            try:
                while not _answers(pooled_url):
                    assert process.poll() is None, "PgBouncer did not start."
                    time.sleep(0.02)
                yield pooled_url
            finally:
                process.kill()

    def _url(self, name):
        return f"postgresql://cardnight@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, name, *arguments):
        command = [self._programs / name, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)
