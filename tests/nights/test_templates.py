import pytest

from tests.support.pages import Reader

TUESDAY, WEDNESDAY, FRIDAY = "2026-03-10", "2026-03-11", "2026-03-06"
PICKET = {"entry_fee": 200, "games": [{"game": "picket"}]}
RUBBER = {"entry_fee": 500, "games": [{"game": "bridge", "options": {"scoring": "rubber"}}]}


def add(api, name, weekday=None, status=201, **body):
    return api.post("/night-templates", {"name": name, "weekday": weekday, **body}, status)


def shown(api, night):
    found = api.get(f"/nights/{night}")
    return found["name"], found["settings"]["entry_fee"], [one["game"] for one in found["settings"]["games"]]


def test_tuesday_takes_its_own_template_and_not_fridays_settings(api):
    add(api, "Picket night", 2, settings=PICKET)
    api.night(FRIDAY, settings=RUBBER)

    assert shown(api, api.night(TUESDAY)) == ("Picket night", 200, ["picket"])
    assert shown(api, api.night("2026-03-17", name="Gala", settings={"entry_fee": 0})) == ("Gala", 0, ["picket"])


def test_a_day_with_no_template_passes_over_the_nights_that_have_one(api):
    api.night("2026-03-03", settings=PICKET)
    friday = add(api, "Rubber bridge", 5, night=api.night(FRIDAY, settings=RUBBER))["id"]

    assert shown(api, api.night(WEDNESDAY, template=friday)) == ("Rubber bridge", 500, ["bridge"])
    assert shown(api, api.night("2026-03-17")) == (None, 200, ["picket"])


def test_changing_or_removing_a_template_leaves_its_nights_alone(api):
    path = f"/night-templates/{add(api, 'Picket night', 2, settings=PICKET)['id']}"
    night = api.night(TUESDAY)

    api.post(f"{path}/changes", {"settings": {"entry_fee": 300}})
    assert api.post(f"{path}/changes", {"weekday": 2}, 422)["rule"] == "no_change"
    assert shown(api, api.night("2026-03-17")) == ("Picket night", 300, ["picket"])
    api.post(f"{path}/removal")

    assert (api.items("/night-templates"), shown(api, night)) == ([], ("Picket night", 200, ["picket"]))


@pytest.mark.parametrize(
    ("path", "body", "rule"),
    [
        ("/night-templates", {"name": "PICKET NIGHT"}, "template_exists"),
        ("/night-templates", {"name": "Whist", "weekday": 2}, "weekday_taken"),
        ("/night-templates", {"name": "Snap", "settings": {"games": [{"game": "snap"}]}}, "unknown_game"),
        ("/nights", {"date": TUESDAY, "template": "m0"}, "unknown_template"),
    ],
)
def test_a_bad_template_stores_nothing(api, path, body, rule):
    add(api, "Picket night", 2)
    size = api.size()
    assert (api.post(path, body, 422)["rule"], api.size()) == (rule, size)


def test_a_template_made_from_a_night_starts_with_its_day_and_prices(api):
    page = Reader(api).html("/night-templates/new", night=api.night(FRIDAY, settings=RUBBER))
    assert '<option value="5" selected>Friday' in page
    assert 'value="5.00"' in page
