"""Writing a club's results site, and reading it as files."""

import json
import posixpath
import re
import shutil
from contextlib import contextmanager
from html import unescape

from service.pages.site.building import draw_site
from service.usecases.context import operator_of
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.backups import back_up
from service.usecases.site.writing import export_site
from tests.support.api import Api
from tests.support.seasons import enter_order


def write(api, folder, language=None):
    return export_site(operator_of(api.installation, api.club), folder, draw_site, language)


def files(folder):
    """The text of every file, by its path. A replay's steps are given as the markup that they stand for."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    frames = re.compile(r'(?<=id="frames">).*(?=</script>)')
    return {
        name: frames.sub(lambda data: "\n".join(json.loads(data[0])["lines"]), path.read_text("utf-8"))
        for name, path in found.items()
    }


def mentioning(folder, words):
    return {name for name, text in files(folder).items() if words in text}


def dead_links(folder):
    """Every address that does not lead, relatively, to a file of the site; and every page that none leads to."""
    site = files(folder)
    pages = {name: text for name, text in site.items() if name.endswith(".html")}
    targets = {
        (name, posixpath.normpath(posixpath.join(posixpath.dirname(name), unescape(address))))
        for name, text in pages.items()
        for address in re.findall(r'\b(?:href|src|action)="([^"#][^"]*)"', text)
    }
    return [link for link in targets if link[1] not in site] + list(pages.keys() - {target for _, target in targets})


def record(folder, name):
    return json.loads((folder / "record" / f"{name}.js").read_text()[len("cardnightRecord(") : -len(");\n")])


def publish_night(api, date, *players):
    night = api.night(date)
    enter_order(api, night, *players)
    api.post(f"/nights/{night}/publications")
    return night


def steal(api, folder):
    """Copy the database and the signing key, with which to write another history from here on."""
    shutil.copytree(api.installation.folder / "keys", folder / "keys")
    back_up(api.installation, folder / DATABASE_FILE)
    return folder


@contextmanager
def speaking_to(api, folder):
    """The API of the same club in another data folder."""
    with Installation(folder) as installation:
        api.app.extensions["cardnight"] = installation
        try:
            yield Api(installation, api.club, api.token, api.app)
        finally:
            api.app.extensions["cardnight"] = api.installation
