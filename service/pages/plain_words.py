"""Refusals name the API's fields for programmers. On a page they speak of what the person sees."""

import re

from events.wording import Sentence, say

_IN_A_FIELD = "`{field}`: {cause}"
_CODE = re.compile("`([^`]*)`")

ON_A_PAGE = {
    "`{field}` is blank.": say("Fill this in."),
    "`{field}` is missing.": say("Something is not filled in."),
    "`{field}` is over {most} characters long.": say("This is too long. The most characters that it can have: {most}."),
    "`{field}` holds a control character.": say("This holds a character that cannot be kept. Type it afresh."),
    "`{field}` must be a whole number from {least} to {most}.": say("Enter from {least} to {most}."),
    "`changes` is a list of at least one change.": say("Nothing has been changed yet."),
    "A result with a contract needs its `declarer` and `tricks`.": say("Choose the declarer and the tricks too."),
    "With no draw, the seating needs its `dealer`.": say("Choose who deals first."),
    "Give every player's hand, or leave `hands` out. Missing: {who}.": say(
        "Give every player's hand, or none. Missing: {who}."
    ),
    "The hands of this round were not recorded, so leave `card` out.": say(
        "The hands of this round were not recorded, so name no card."
    ),
    "{by}'s hand is recorded, so give `discard` and `draw`, and no `count`.": say(
        "{by}'s hand is recorded, so name the cards put down and drawn."
    ),
    "`out` must list exactly the others who are still in: {losers}.": say(
        "Give the order of all the others who are still in, or of none: {losers}."
    ),
    "This is not a whole checkpoint. One has an origin, a size and a root, then a blank line and a signature.": say(
        "This is not a receipt or a checkpoint. Choose the saved file, or paste all of its text."
    ),
    "That table takes no top-ups tonight. Leave `table` out.": say("That table takes no top-ups tonight."),
    "Tables still in play: {numbers}. End them first, or close with `end_tables`.": say(
        "Tables still in play: {numbers}. End them first."
    ),
}


def for_a_page(sentence: Sentence) -> Sentence:
    if sentence.template == _IN_A_FIELD:
        return for_a_page(sentence.facts["cause"])
    facts = {name: for_a_page(fact) if isinstance(fact, Sentence) else fact for name, fact in sentence.facts.items()}
    return ON_A_PAGE.get(sentence.template, sentence)._replace(facts=facts)


def without_backticks(template: str) -> str:
    """What is left in them is a command or a plain word, which reads well in quotes."""
    return _CODE.sub("“\\1”", template)
