"""Parsing a USEBIO file within limits. No DTD is fetched, and no entity is expanded."""

import re
from decimal import Decimal
from typing import NoReturn
from xml.parsers import expat

from events.refusal import Refusal
from events.wording import Sentence, quoted, say
from service.formats.bridge.director_table import DIRECTOR_TABLE
from service.formats.decoding import decode

USEBIO = "usebio"
LARGEST_MB = 16
MOST_ELEMENTS = 300_000
DEEPEST_NESTING = 20

_OPENING = re.compile(rb"[^<A-Za-z0-9%]{0,200}+<(?:[?!](?s:.*?)<)?(?:!DOCTYPE\s++)?USEBIO\b")
_FIGURE = re.compile(r"([+-]?[0-9]{0,9}(?:[.,][0-9]{1,20})?) ?%?")


class Element:
    """An element of the file, with the line on which it starts."""

    __slots__ = ("attributes", "children", "line", "pieces", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag, self.attributes, self.line = tag, attributes, line
        self.children: list[Element] = []
        self.pieces: list[str] = []  # of its text

    def all(self, *path: str) -> list["Element"]:
        """List the elements at a path of tags below this one."""
        found = [self]
        for tag in path:
            found = [child for parent in found for child in parent.children if child.tag == tag]
        return found

    def text(self, tag: str) -> str:
        """Give the text of the first child with a tag, on one line. It is empty if there is no such child."""
        return next((" ".join("".join(child.pieces).split()) for child in self.children if child.tag == tag), "")

    def figure(self, tag: str) -> Decimal | None:
        found = _FIGURE.fullmatch(self.text(tag))
        return Decimal(found[1].replace(",", ".")) if found and found[1].strip("+-") else None

    def doubt(self, cause: Sentence) -> Sentence:
        return say("Line {line}: {cause}", line=self.line, cause=cause)

    def refusing(self, refusal: Refusal) -> Refusal:
        return refusal.within("Line {line}: {cause}", line=self.line)


def is_usebio(content: bytes, form: str | None = None) -> bool:
    """Tell whether a file is said to be USEBIO, or else opens like it. Zero bytes are passed over, for UTF-16."""
    return form == USEBIO if form else _OPENING.match(content[:8192].replace(b"\0", b"")) is not None


def parse(content: bytes, encoding: str | None = None) -> tuple[Element, str | None]:
    """Give a file's root, and the encoding that it declares. An `encoding` takes the place of that one."""
    if len(content) > LARGEST_MB << 20:
        raise Refusal("file_too_large", "A USEBIO file may be at most {most} MB.", most=LARGEST_MB)
    source = decode(content, encoding) if encoding else content
    parser = expat.ParserCreate()
    tree = _Tree(parser)
    try:
        parser.Parse(source, True)
    except expat.ExpatError as error:
        raise Refusal(
            "broken_xml",
            "Line {line}: the XML is damaged or cut short, or is in another encoding than it says ({cause}).",
            line=error.lineno,
            cause=expat.ErrorString(error.code),
        ) from None
    except (LookupError, ValueError):
        raise Refusal("unknown_encoding", "Line 1: the file names an encoding that cannot be read.") from None
    [root] = tree.open[0].children
    if root.tag != "USEBIO":
        raise root.refusing(Refusal("not_usebio", "{typed} is not the start of a USEBIO file.", typed=quoted(root.tag)))
    return root, encoding or tree.encoding


class _Tree:
    """Builds the elements as the parser finds them. The parser reads nothing but what it is handed."""

    def __init__(self, parser: expat.XMLParserType) -> None:
        self._parser, self._count = parser, 0
        self.open = [Element("", {}, 0)]
        self.encoding: str | None = None
        parser.buffer_text = True
        parser.XmlDeclHandler = self._declare
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _tag: self.open.pop()
        parser.CharacterDataHandler = lambda text: self.open[-1].pieces.append(text)
        parser.CommentHandler = self._comment
        parser.EntityDeclHandler = parser.SkippedEntityHandler = parser.AttlistDeclHandler = self._refuse_definition

    def _declare(self, _version: str, encoding: str | None, _standalone: int) -> None:
        self.encoding = encoding and encoding.lower()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, self._parser.CurrentLineNumber)
        self.open[-1].children.append(element)
        self.open.append(element)
        self._count += 1
        if self._count > MOST_ELEMENTS or len(self.open) > DEEPEST_NESTING + 1:
            raise Refusal(
                "too_much_xml",
                "Line {line}: a USEBIO file may hold at most {most} elements, nested at most {deepest} deep.",
                line=element.line,
                most=MOST_ELEMENTS,
                deepest=DEEPEST_NESTING,
            )

    def _comment(self, text: str) -> None:
        """Keep the director's table, which the root holds in a comment, as if it were an element."""
        if len(self.open) == 2 and text.startswith(DIRECTOR_TABLE):
            self._start(DIRECTOR_TABLE, {})
            self.open.pop().pieces.append(text.removeprefix(DIRECTOR_TABLE))

    def _refuse_definition(self, name: str, *_details: object) -> NoReturn:
        raise Refusal(
            "xml_entity",
            "Line {line}: {typed} needs an XML entity or default of the file’s own, and these are never expanded.",
            line=self._parser.CurrentLineNumber,
            typed=quoted(name),
        )
