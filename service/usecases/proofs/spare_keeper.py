"""A server's thread that keeps the spare copy up to date. Each process has one, and they take turns."""

import logging
import os
import re
import time
from functools import partial

from events.refusal import Unreadable
from service.usecases.background import repeat_until_closed, safe_cause
from service.usecases.installation import Installation
from service.usecases.proofs.spare_copying import copy_if_changed

PAUSE = "CARDNIGHT_SPARE_SECONDS"
USUAL_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 15, 60
PAUSE_TO_WORK = 10  # a large database is copied less often, which leaves the machine to the tables

logger = logging.getLogger("cardnight")


def keep_spare_copy(installation: Installation) -> None:
    """Keep copying in the background, and once more when the installation is closed."""
    if installation.database.path:
        repeat_until_closed(installation, "spare copy", partial(_copy, installation, _pause_seconds()))


def _copy(installation: Installation, pause_seconds: float) -> float:
    """Try to copy once, and return the seconds to wait before the next try."""
    began = time.thread_time()
    try:
        copy_if_changed(installation)
    except Exception as error:
        logger.error("The spare copy failed: %s", safe_cause(error))
    return min(LONGEST_PAUSE_SECONDS, max(pause_seconds, PAUSE_TO_WORK * (time.thread_time() - began)))


def _pause_seconds() -> float:
    stated = os.environ.get(PAUSE) or str(USUAL_PAUSE_SECONDS)
    if not (re.fullmatch(r"[0-9]{1,2}(\.[0-9]+)?", stated) and 0 < float(stated) <= LONGEST_PAUSE_SECONDS):
        raise Unreadable("bad_setting", "CARDNIGHT_SPARE_SECONDS must be a number above 0, and 60 at most.")
    return float(stated)
