"""A server's thread that keeps the spare copy up to date. Each process has one, and they take turns."""

import logging
import os
import re
import time
from threading import Event, Thread

from events.refusal import Refusal, Unreadable
from service.usecases.installation import Installation
from service.usecases.proofs.spare_copying import copy_if_changed

PAUSE = "CARDNIGHT_SPARE_SECONDS"
USUAL_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 15, 60
PAUSE_TO_WORK = 10  # a large database is copied less often, which leaves the machine to the tables
LONGEST_STOP_SECONDS = 15

logger = logging.getLogger("cardnight")


def keep_spare_copy(installation: Installation) -> None:
    """Keep copying in the background, and once more when the installation is closed."""
    if installation.database.path is None:
        return
    stopping = Event()
    thread = Thread(target=_keep, args=(installation, _pause_seconds(), stopping), name="spare copy", daemon=True)

    def stop() -> None:
        stopping.set()
        thread.join(LONGEST_STOP_SECONDS)  # a failing stick must not keep the server from stopping

    installation.before_close.append(stop)
    thread.start()


def _keep(installation: Installation, pause_seconds: float, stopping: Event) -> None:
    while not stopping.wait(min(LONGEST_PAUSE_SECONDS, max(pause_seconds, PAUSE_TO_WORK * _timed_copy(installation)))):
        pass
    _timed_copy(installation)


def _timed_copy(installation: Installation) -> float:
    """Try once, and return the seconds of work that it took. Nothing may end the thread."""
    began = time.thread_time()
    try:
        copy_if_changed(installation)
    except Exception as error:
        # The message of any other error could quote a card or a name.
        cause = error if isinstance(error, Refusal | OSError) else type(error).__name__
        logger.error("The spare copy failed: %s", cause)
    return time.thread_time() - began


def _pause_seconds() -> float:
    stated = os.environ.get(PAUSE) or str(USUAL_PAUSE_SECONDS)
    if not (re.fullmatch(r"[0-9]{1,2}(\.[0-9]+)?", stated) and 0 < float(stated) <= LONGEST_PAUSE_SECONDS):
        raise Unreadable("bad_setting", "CARDNIGHT_SPARE_SECONDS must be a number above 0, and 60 at most.")
    return float(stated)
