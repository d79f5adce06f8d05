from random import Random

import pytest

from events.roster import name_matching
from events.roster.name_matching import NEAR, NearNames, similarity, sounds_of


def alike(one, other):
    return similarity(sounds_of(one), sounds_of(other)) >= NEAR


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ZOË  DUPRÉ", "zoe dupre"),
        ("Søren Weiß", "Soren Weiss"),
        ("Łukasz", "Lukasz"),
        ("Müller", "Mueller"),
        ("Наталья Щербакова", "Natalia Shcherbakova"),
        ("Юрий", "Yuri"),
        ("Юрий", "Jurij"),
        ("Алексей", "Alexey"),
        ("Евгений", "Yevgeny"),
        ("Пётр Чайковский", "Pyotr Tchaikovsky"),
        ("Михаил Смирнов", "Smirnoff, Mikhail"),
        ("Сora", "Cora"),  # the first has a Cyrillic С
        ("O'Brien", "OBrien"),
        ("Mary-Ann", "Maryann"),
        ("Margret Hall", "Margaret Hall"),
        ("J. Hall", "John Hall"),
        ("marg", "Margaret Hall"),
        ("王伟", "王伟"),
    ],
)
def test_spellings_of_one_name_are_near(one, other):
    assert alike(one, other)
    assert alike(other, one)
    assert list(NearNames([one]).find(other)) == [one]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Hall", "Ann Weber"),
        ("Ann Hall", "Bob Hall"),
        ("Иван", "Olga"),
        ("王伟", "李娜"),
        ("ь", "Ann"),
        ("?", "Ann"),
    ],
)
def test_different_names_are_not(one, other):
    assert not alike(one, other)


def made_up(random, letters, count, lengths):
    def word():
        return "".join(random.choices(letters, k=random.randint(*lengths)))

    return [" ".join(word() for _ in range(random.randint(1, 3))) for _ in range(count)]


def test_the_index_finds_just_what_comparing_with_everyone_finds():
    random = Random(1)
    known, typed = made_up(random, "abdemor", 150, (1, 8)), made_up(random, "abdemor", 40, (1, 8))
    index = NearNames(known)

    expected = [{name for name in known if alike(one, name)} for one in typed]

    assert [set(index.find(one)) for one in typed] == expected
    assert sum(map(len, expected)) > 100


def test_a_name_is_compared_with_few_of_a_long_roster(monkeypatch):
    known, compared = made_up(Random(1), "abdegiklmnoprstuvz", 2000, (5, 9)), []
    index = NearNames(known)
    monkeypatch.setattr(name_matching, "similarity", lambda *names: compared.append(names) or similarity(*names))

    assert known[0] in index.find(known[0][:-1] + "x")
    assert len(compared) < 20
