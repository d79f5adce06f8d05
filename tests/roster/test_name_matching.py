import pytest

from events.roster.name_matching import NEAR, similarity, sounds_of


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
