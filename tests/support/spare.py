"""A spare copy on a stick, which here is a folder."""

from service.usecases.access.first_run import first_run_secret
from service.usecases.installation import Installation
from service.usecases.proofs.spare_restoring import restore_first
from tests.support.api import Api


def spare_on(stick):
    [found] = stick.glob("cardnight-spare-*")
    return found


def contents(stick):
    return {path.relative_to(stick): path.read_bytes() for path in stick.rglob("*") if path.is_file()}


def restored_on_first_run(api, path, folder, database_url=None, *, keep_copying=False):
    """A client of the same club on a fresh installation, which the caller closes."""
    fresh = Installation(folder, database_url)
    restore_first(fresh, first_run_secret(fresh), str(path), keep_copying=keep_copying)
    return Api(fresh, api.club, api.token, api.app)


def names(api):
    api.app.extensions["cardnight"] = api.installation
    return {player["name"] for player in api.items("/players", limit=1000)}
