"""Work that a server repeats in the background, and how its failures are worded."""

from collections.abc import Callable
from threading import Event, Thread

from events.refusal import Refusal
from service.usecases.installation import Installation

LONGEST_STOP_SECONDS = 15


def repeat_until_closed(installation: Installation, name: str, work: Callable[[], float]) -> None:
    """Call `work` again and again in a thread, and once more when the installation is closed.

    It returns the seconds to wait before the next call. It must not raise, since that would end the thread.
    """
    stopping = Event()

    def repeat() -> None:
        while not stopping.wait(work()):
            pass
        work()

    def stop() -> None:
        stopping.set()
        thread.join(LONGEST_STOP_SECONDS)  # a disk that hangs must not keep the server from stopping

    thread = Thread(target=repeat, name=name, daemon=True)
    installation.before_close.append(stop)
    thread.start()


def safe_cause(error: Exception) -> str:
    """Say in a sentence why work failed. An unexpected error gives only its type, as it could quote a card or name."""
    if isinstance(error, OSError):
        return f"{error.strerror or str(error).rstrip('.')}."
    return str(error) if isinstance(error, Refusal) else f"{type(error).__name__}."
