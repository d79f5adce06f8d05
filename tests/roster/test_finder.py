"""Whom an import takes a name and a number for."""

import pytest

from events.refusal import Refusal
from service.usecases.callers import DIRECTOR
from service.usecases.context import command, operator_of
from service.usecases.files.finder import Finder
from tests.support.databases import on_sqlite

pytestmark = on_sqlite


def find(api, *people):
    """Find each name and number as in one session, where nobody has two seats."""

    @command(DIRECTOR)
    def run(_context, log):
        finder, names, found = Finder(log), [name for name, _ in people], []
        for name, number in people:
            found.append(finder.player(name, names, number=number, apart_from=found))
        return {"found": found}

    return run(operator_of(api.installation, api.club))["found"]


def add(api, name, number):
    return api.post("/players", {"name": name, "number": number})["id"]


def test_a_number_counts_before_a_name(api):
    married, other = add(api, "Ann Hall", "00 412"), add(api, "Ann Weber", None)

    assert find(api, ("Ann Weber", "412")) == [married]
    assert find(api, ("Ann Weber", "0")) == [other]
    assert [match["id"] for match in api.items("/players/matches", name="0412")] == [married]


def test_a_player_takes_a_first_number_and_is_never_taken_for_another(api):
    (ann,) = api.players("Ann")

    assert find(api, ("ann", "412")) == [ann]
    assert api.get(f"/players/{ann}")["number"] == "412"
    [namesake] = find(api, ("Ann", "413"))
    assert namesake != ann

    api.post(f"/players/{namesake}/merge", {"into": ann})
    assert find(api, ("A. Lee", "413")) == [namesake]


@pytest.mark.parametrize("numbers", [(None, None, None), ("1", "2", None), (None, "2", None), ("1", "1", "3")])
def test_a_file_with_namesakes_finds_the_same_people_again(api, numbers):
    people = [("Bob", None), *(("Ann", number) for number in numbers)]
    found, size = find(api, *people), api.size()

    assert len(set(found)) == 4
    assert (find(api, *people), api.size()) == (found, size)
    with pytest.raises(Refusal, match="More than one player is or was called Ann"):
        find(api, ("Ann", None))


def test_a_number_that_two_people_have_is_settled_by_the_name_or_refused(api):
    _, bob = add(api, "Ann", "412"), add(api, "Bob", "412")

    assert find(api, ("Bob", "412")) == [bob]
    with pytest.raises(Refusal, match="belongs to more than one player"):
        find(api, ("Cy", "412"))


@pytest.mark.parametrize(
    "typed", ["Pat O’Neil-Ray", "Pat Oʼneil‑Ray", "Pat\u00a0O´Neil – Ray", "Pat O`Ne\u00adil-Ray\u200e"]
)
def test_styles_of_apostrophe_hyphen_and_space_make_one_name(api, typed):
    assert api.players("Pat O'Neil-Ray") == find(api, (typed, None))
