"""Reading the path of a folder that someone has typed, and refusing one that cannot be used."""

from pathlib import Path

from events.refusal import Refusal
from events.wording import Sentence, say


def typed_path(typed: str) -> Path:
    """Read a full path. Windows puts one in quotes when it is copied."""
    path = Path(typed.strip().strip('"'))
    if not (path.is_absolute() and str(path).isprintable()):
        raise bad_folder("bad_path", say("Give the folder's full path, such as E:\\ or /Volumes/STICK."))
    return path


def unusable(error: OSError) -> Refusal:
    return bad_folder("folder_unusable", say("This folder cannot be used: {cause}.", cause=error.strerror))


def bad_folder(rule: str, cause: Sentence) -> Refusal:
    return Refusal(rule, "{cause}", cause=cause).adding(field="folder")
