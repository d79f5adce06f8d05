"""Small USEBIO files, written as scoring programs write them."""

from xml.sax.saxutils import escape

DOCTYPE = '<!DOCTYPE USEBIO SYSTEM "usebio_v1_2.dtd">'
PARTNERS = ("Ann Bob", "Cy Di", "Ed Flo", "Gus Hal", "Ivy Jo", "Kit Lou", "Max Ned", "Oz Pam")
SUITS = ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")


def tags(**texts):
    return "".join(f"<{tag}>{escape(str(text))}</{tag}>" for tag, text in texts.items() if text is not None)


def pair(number, names, numbers=(None, None), **printed):
    players = zip(names.split(), numbers, strict=True)
    listed = "".join(f"<PLAYER>{tags(PLAYER_NAME=name, NATIONAL_ID_NUMBER=own)}</PLAYER>" for name, own in players)
    return f"<PAIR>{tags(PAIR_NUMBER=number, **printed)}{listed}</PAIR>\n"


def participants(*pairs):
    return f"<PARTICIPANTS>\n{''.join(pairs)}</PARTICIPANTS>\n"


def numbered(count, percentages=()):
    """List so many pairs, numbered from 1, with the percentages that the file prints."""
    printed = dict(enumerate(percentages))
    return participants(*(pair(at + 1, PARTNERS[at], PERCENTAGE=printed.get(at)) for at in range(count)))


def line(ns, ew, score, **more):
    return f"<TRAVELLER_LINE>{tags(NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ew, SCORE=score, **more)}</TRAVELLER_LINE>\n"


def board(number, *lines):
    return f"<BOARD>{tags(BOARD_NUMBER=number)}\n{''.join(lines)}</BOARD>\n"


def handset(number, deal):
    """Write a board's hands, from four such as `AK2.QJ3.T98.7654` that start with North's."""
    hands = (
        f"<HAND>{tags(DIRECTION=seat, **dict(zip(SUITS, hand.split('.'), strict=True)))}</HAND>"
        for seat, hand in zip(("North", "East", "South", "West"), deal.split(), strict=True)
    )
    return f"<HANDSET><BOARD>{tags(BOARD_NUMBER=number)}{''.join(hands)}</BOARD></HANDSET>\n"


def usebio(*parts, kind="PAIRS", hands="", doctype=DOCTYPE, **event):
    heading = tags(**{"EVENT_DESCRIPTION": "Tuesday pairs", "DATE": "03/02/2026"} | event)
    return (
        f'<?xml version="1.0"?>\n{doctype}\n<USEBIO Version="1.2">\n'
        f'<EVENT EVENT_TYPE="{kind}">{heading}\n{"".join(parts)}</EVENT>\n{hands}</USEBIO>\n'
    ).encode()
