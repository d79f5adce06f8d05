import json

from events.refusal import Refusal
from service.cli.output import complain, one_line, print_json, print_line

HOSTILE = "paid\x1b[2J\r\x9b31m\x7f \u202e05\u202c \u2067x\u2069\u200f\u061c\u2028 Zoë ♠"


def test_nothing_that_a_terminal_obeys_is_printed_for_people(capsys):
    print_line(HOSTILE)
    complain(Refusal("odd", "{typed}", typed=HOSTILE), "a\u202e.pbn")

    shown = "paid?[2J??31m? ?05? ?x???? Zoë ♠\n".replace("?", "\ufffd")
    assert capsys.readouterr() == (shown, f"a\ufffd.pbn: {shown}")


def test_json_escapes_it_and_keeps_its_value(capsys):
    print_json({"reason": HOSTILE})

    printed = capsys.readouterr().out
    assert printed.removesuffix("\n").isprintable()
    assert json.loads(printed) == {"reason": HOSTILE}


def test_a_reason_cannot_add_a_line_of_its_own():
    assert one_line("Slip\nRuling (void) by Ann") == "Slip / Ruling (void) by Ann"
