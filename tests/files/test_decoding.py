import pytest

from events.refusal import Unreadable
from service.formats.decoding import decode

NAMES = {
    "cp1252": [
        "Hélène Lefèvre",
        "Søren Bjørn",
        "Muñoz",
        "Müller",
        "João",
        "Niccolò",
        "Þór",
        "Inês",
        "Åsa",
        "à Orléans",
    ],
    "cp1250": ["Wałęsa", "Dvořák", "Kovač", "Petrović", "Kamiński", "Černý", "Zdeněk", "Bąk", "Łukasz Müller"],
    "cp1251": ["Анна", "Фёдор Ильин", "Ян", "Олексій"],
}


@pytest.mark.parametrize(("page", "name"), [(page, name) for page, names in NAMES.items() for name in names])
def test_a_windows_code_page_is_told_from_one_name(page, name):
    assert decode(f'[West "{name}"]'.encode(page)) == f'[West "{name}"]'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_told_with_or_without_its_mark(encoding):
    assert decode('[West "Анна ♠"]\r\n'.encode(encoding)) == '[West "Анна ♠"]\n'


def test_a_stated_encoding_overrides_and_must_fit():
    assert decode("Győr".encode("cp1250"), "cp1250") == "Győr"
    for encoding in ("utf-8", "nonsense", "hex"):
        with pytest.raises(Unreadable):
            decode("Győr".encode("cp1250"), encoding)
