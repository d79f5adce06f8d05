import pytest

from events.refusal import Unreadable
from service.formats.decoding import decode

NAMES = {
    "cp1252": ["Hélène Lefèvre", "Søren Bjørn", "Muñoz", "Müller", "João", "Niccolò", "Þór", "Åsa"],
    "cp1250": ["Wałęsa", "Dvořák", "Kovač", "Petrović", "Kamiński", "Černý", "Zdeněk", "Bąk", "Łukasz Müller"],
    "cp1251": ["Анна", "Фёдор Ильин", "Олексій"],
    "koi8-r": ["Фёдор Ильин"],
    "mac-roman": ["Hélène Lefèvre"],
}


@pytest.mark.parametrize(("page", "name"), [(page, name) for page, names in NAMES.items() for name in names])
def test_an_old_encoding_is_told_from_one_name(page, name):
    assert decode(f'[West "{name}"]'.encode(page)) == f'[West "{name}"]'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_told_with_or_without_its_mark(encoding):
    assert decode('[West "Анна ♠"]\r\n\x1a'.encode(encoding)) == '[West "Анна ♠"]\n'


def test_an_accent_at_the_end_of_a_long_file_counts():
    assert decode(("Ann Lee\n" * 50_000 + "Zoé").encode()).endswith("Zoé")


def test_a_stated_encoding_overrides_and_must_fit():
    assert decode("Győr".encode("cp1250"), "cp1250") == "Győr"
    for encoding in ("utf-8", "nonsense", "hex"):
        with pytest.raises(Unreadable):
            decode("Győr".encode("cp1250"), encoding)
