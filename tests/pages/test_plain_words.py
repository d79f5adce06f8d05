"""A refusal on a page names nothing that only a programmer knows."""

from tests.support.databases import on_sqlite
from tests.support.pages import Reader


@on_sqlite
def test_a_field_of_the_api_is_not_named(api):
    night = api.night()
    api.table(night, "bridge", api.players("Ann", "Bob", "Cy", "Di"))

    assert "This is too long." in Reader(api).send(f"/nights/{night}/door", 422, name="x" * 500)
    assert "Tables still in play: 1. End them first. " in Reader(api).send(f"/nights/{night}/close", 422)
