"""The catalogues are whole and current, and each language writes figures in its own way."""

import re
from string import Formatter

import pytest

from events.wording import say
from service.pages.language import language
from tests.support.messages import catalogue, messages

every_language = pytest.mark.parametrize("code", ["ru", "fr"])


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def fixed_parts(text):
    """The facts, and the names of fields and commands."""
    return {fact for _, fact, _, _ in Formatter().parse(text) if fact is not None} | set(re.findall("`.*?`", text))


@every_language
def test_the_catalogue_holds_the_messages_of_the_source_and_no_others(code):
    assert {message.id for message in catalogue(code) if message.id} == set(messages()), "run `make translations`"


@every_language
def test_every_message_is_translated_in_every_plural_form(code):
    known = catalogue(code)
    lacking = [
        message.id
        for message in known
        if message.fuzzy or sum(map(bool, forms(message.string))) != (known.num_plurals if message.pluralizable else 1)
    ]
    assert lacking == []


@every_language
def test_a_translation_keeps_the_facts_of_its_message(code):
    changed = [
        form
        for message in catalogue(code)
        for form in forms(message.string)
        if message.id and form and fixed_parts(form) != fixed_parts(forms(message.id)[-1])
    ]
    assert changed == []


def test_russian_counts_in_three_forms():
    counted = [language("ru").plural("{count} chip", "{count} chips", count) for count in (0, 1, 2, 5, 11, 21, 112, -3)]
    assert counted == ["0 фишек", "1 фишка", "2 фишки", "5 фишек", "11 фишек", "21 фишка", "112 фишек", "−3 фишки"]


def test_french_counts_nought_as_one_and_millions_with_de():
    counted = [language("fr").plural("{count} chip", "{count} chips", count) for count in (0, 1, -2, 1_000_000)]
    assert counted == ["0 jeton", "1 jeton", "−2 jetons", "1\u202f000\u202f000 de jetons"]


def test_dates_and_scores_in_a_sentence_are_written_as_the_language_writes_them():
    assert language("ru").sentence(say("{score} on {date}", score="7.25", date="2026-03-14")) == "7,25 (14 марта 2026)"
    assert language("en").sentence(say("{score} on {date}", score="7.25", date="2026-02-30")) == "7.25 on 2026-02-30"


def test_cards_and_money_are_written_as_each_language_does():
    written = {code: [language(code)(card) for card in ("AS", "QD", "TH", "3NTX")] for code in ("ru", "fr")}
    assert written == {"ru": ["Т♠", "Д♦", "10♥", "3БК×"], "fr": ["A♠", "D♦", "10♥", "3SA×"]}
    assert language("en").money(-123450, "EUR", 2) == "−€1,234.50"
    assert language("fr").money(5, None, 2) == "0,05"
    assert [language("fr").date(day) for day in ("2026-03-01", "2026-03-21")] == ["1er mars 2026", "21 mars 2026"]
