"""Writing a club's site to a folder or a zip file. The pages are drawn by a function that the caller supplies."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Protocol
from zipfile import ZIP_DEFLATED, ZipFile

from events.refusal import Refusal
from service.storage.site_folder import Files, SiteChanges, SiteFolder
from service.storage.site_state import SiteState
from service.storage.spare_files import spare_folders_in
from service.storage.spare_state import SpareStateFile
from service.usecases.callers import STAFF
from service.usecases.context import Context, Progress, no_progress
from service.usecases.installation import Installation

__all__ = ["DrawSite", "Files", "SiteChanges", "SiteParts", "export_site", "write_site", "zip_site"]


class SiteParts(Protocol):
    language: str

    def part(self, name: str, stamp: str, draw: Callable[[], Files]) -> bool: ...


DrawSite = Callable[[Context, SiteParts, Progress], None]


def export_site(
    context: Context, folder: Path, draw: DrawSite, language: str | None = None, progress: Progress = no_progress
) -> SiteChanges:
    """Write the site to a folder, or bring the one that is there up to date."""
    context.caller.must_have(*STAFF)
    if folder.resolve() == context.installation.folder.resolve():
        raise private_files()
    folder.mkdir(parents=True, exist_ok=True)
    with SiteState(context.installation.folder, context.club_id).held():
        return write_site(context, folder, draw, language, progress)


def zip_site(context: Context, out: IO[bytes], draw: DrawSite, language: str) -> None:
    context.caller.must_have(*STAFF)
    with TemporaryDirectory(prefix="cardnight-site-") as folder, ZipFile(out, "w", ZIP_DEFLATED) as zipped:
        write_site(context, Path(folder), draw, language)
        for file in sorted(filter(Path.is_file, Path(folder).rglob("*"))):
            zipped.write(file, file.relative_to(folder))


def write_site(
    context: Context, folder: Path, draw: DrawSite, language: str | None, progress: Progress = no_progress
) -> SiteChanges:
    site = SiteFolder(folder, context.club_id, language)
    draw(context, site, progress)
    return site.finish()


def holds_private_folder(installation: Installation, folder: Path) -> bool:
    """Tell whether the data folder or a spare copy is in this folder, and so would go online with it."""
    if spare_folders_in(folder):  # one that is no longer updated is just as private
        return True
    private = filter(None, (str(installation.folder), SpareStateFile(installation.folder).read().folder))
    return any(Path(path).resolve().is_relative_to(folder.resolve()) for path in private)


def private_files() -> Refusal:
    return Refusal(
        "private_files", "This folder holds Cardnight's own data, which must never go online. Choose another."
    ).adding(field="folder")
