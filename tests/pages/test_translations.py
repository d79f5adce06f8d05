"""The catalogues are whole and current, and each language writes figures in its own way."""

import ast
import re
import tomllib
from string import Formatter

import pytest

from events.wording import say
from service.pages.language import language
from tests.support.messages import catalogue, messages
from tests.support.needs import ROOT

every_language = pytest.mark.parametrize("code", ["ru", "fr"])


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def fixed_parts(text):
    """The facts, and the names of fields and commands."""
    return {fact for _, fact, _, _ in Formatter().parse(text) if fact is not None} | set(re.findall("`.*?`", text))


@every_language
def test_the_catalogue_holds_the_messages_of_the_source_and_no_others(code):
    assert {message.id for message in catalogue(code) if message.id} == messages(), "run `make translations`"


def test_no_sentence_is_written_in_a_way_that_pybabel_misses():
    """It passes over a sentence that is built or chosen in the call, or that lies deep inside another's arguments."""
    ignored, python, _ = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["babel"]["mappings"]
    places = {name: int(at[:1] or 1) - 1 for name, _, at in (word.partition(":") for word in python["keywords"])}
    english = {path for pattern in ignored["pattern"] for path in ROOT.glob(f"{pattern}/*.py")}
    paths = {path for package in ("events", "service") for path in (ROOT / package).rglob("*.py")} - english
    calls = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    found, missed = {forms(message)[0] for message in messages()}, []
    for call in calls:
        place = places.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
        if place is not None and place < len(call.args):
            sentence = call.args[place]
            is_computed = isinstance(sentence, ast.JoinedStr | ast.BinOp | ast.IfExp)
            if is_computed or (isinstance(sentence, ast.Constant) and sentence.value not in found):
                missed.append(ast.unparse(call))
    assert missed == []


@every_language
def test_the_catalogue_is_sorted_and_holds_nothing_that_changes_by_itself(code):
    text = (ROOT / "service" / "pages" / "translations" / f"{code}.po").read_text("utf-8")
    assert not re.search(r"^#[:~]|-Date: ", text, re.MULTILINE), "run `make translations`"
    sentences = [forms(message.id)[0] for message in catalogue(code)]
    assert sentences == sorted(sentences), "run `make translations`"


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
