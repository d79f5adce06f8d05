"""The syntax of Portable Bridge Notation: games as tags, each with the text that follows it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from events.refusal import Refusal

LONGEST_GAME = 2 * 1024 * 1024
MOST_TAGS = 20_000
MOST_STANDING_TAGS = 200

_TAG = re.compile(r'\[\s*+(?P<name>\w++)\s*+"(?P<tag>(?:[^"\\]++|\\.)*+)"\s*+\]')
_CONTENT = re.compile(r"\S")
_GAP = re.compile(r"\n[^\S\n]*+\n")
_TOKEN = re.compile(
    _TAG.pattern + r"|(?P<gap>\n[^\S\n]*+(?=\n))|(?P<escape>\n%.*+)|;(?P<remark>.*+)|\{(?P<comment>[^}]*+)\}"
    r'|(?P<string>"[^"\n]*+")|(?P<open_comment>\{)'
    r'|(?P<loose_tag>\[\s*+(?:\w++\s*+["“]|(?i:Board|Deal|Dealer|Vulnerable|Declarer|Contract|Result) ))'
)
# As programs and people really write them: quotes inside the value, or a quote or the bracket missing.
_LOOSE_TAGS = (
    re.compile(r'\[\s*(\w+)\s*["“](.{0,2000}?)["”][ \t]*+(?:\]|$)', re.MULTILINE),
    re.compile(r'\[\s*(\w+)\s*"?([^"\n\]]{0,2000})\]'),
)
_ESCAPED = re.compile(r'\\(["\\])')
_TAG_LINE = re.compile(r'\n\[\w++ ?"')
_GAME_IN_COMMENT = re.compile(r'\n[ \t]*+\n\[\w++ ?"')


class Tag(NamedTuple):
    name: str  # in lower case
    value: str
    line: int
    section: list[str]
    remarks: list[str]


@dataclass
class Block:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    sections: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


def read_blocks(text: str) -> Iterator[Block]:
    """Every game, with inherited values filled in."""
    previous: dict[str, str] = {}
    standing: dict[str, str] = {}
    for block in _blocks("\n" + text + "\n\n"):
        for name in standing.keys() & block.tags.keys():
            del standing[name]
        for name, value in [tag for tag in block.tags.items() if "#" in tag[1]]:
            if value in ("#", "##"):
                block.tags[name] = previous.get(name, "")
            if value.startswith("##"):
                standing[name] = block.tags[name] = value[2:] or block.tags[name]
        if len(standing) > MOST_STANDING_TAGS:
            raise _too_long(block.line)
        block.tags = standing | block.tags
        previous.update(block.tags)
        yield block


def _blocks(text: str) -> Iterator[Block]:
    start = line = 0
    while first := _CONTENT.search(text, start):
        gap = _GAP.search(text, first.start(), first.start() + LONGEST_GAME)
        if gap and (block := _plain_block(text[start : gap.start()], line)):
            stop = gap.start()
            yield block
        else:
            tags, stop = _paragraph(text, start, line)
            yield from map(_block, _games(tags)) if tags else ()
        start, line = stop, line + text.count("\n", start, stop)


def _plain_block(paragraph: str, line: int) -> Block | None:
    """Parse quickly a game that has only tags, sections and notes, as most do. Return None for any other."""
    lead, *parts = _TAG.split(paragraph, MOST_TAGS)
    names, values, sections = list(map(str.lower, parts[0::3])), parts[1::3], parts[2::3]
    outside = lead + "|".join(sections)
    if not names or "[" in outside or "{" in outside or ";" in outside or "\n%" in outside:
        return None
    values = list(map(_unescaped if "\\" in paragraph else str.strip, values))
    block = Block(
        line + lead.count("\n"), dict(zip(names, values, strict=True)), dict(zip(names, sections, strict=True))
    )
    notes = [place for place, name in enumerate(names) if name == "note"] if "note" in block.tags else []
    if len(block.tags) + len(notes[1:]) < len(names) or any(sections[place].strip() for place in notes):
        return None
    block.remarks = [values[place] for place in notes]
    return block


def _paragraph(text: str, done: int, line: int) -> tuple[list[Tag], int]:
    """The tags up to the next blank line that is not in a comment, and where they end."""
    tags: list[Tag] = []
    counted = begun = done
    while token := _TOKEN.search(text, done):
        kind, start = token.lastgroup, token.start()
        if tags:
            if start - begun > LONGEST_GAME or len(tags) > MOST_TAGS:
                raise _too_long(tags[0].line)
            tags[-1].section.append(text[done : token.end() if kind == "string" else start])
        done = token.end()
        if kind in ("tag", "loose_tag"):
            line, counted = line + text.count("\n", counted, start), start
            name, value, done = (token[1], token[2], done) if kind == "tag" else _loose_tag(text, start, line)
            begun = begun if tags else start
            tags.append(Tag(name.lower(), value, line, [], []))
        elif kind == "gap" and tags:
            return tags, done
        elif kind in ("comment", "remark", "open_comment"):
            comment, done = _comment(text, token, kind)
            if tags:
                tags[-1].remarks.append(comment)
    return tags, len(text)


def _unescaped(value: str) -> str:
    return (_ESCAPED.sub(r"\1", value) if "\\" in value else value).strip()


def _loose_tag(text: str, start: int, line: int) -> tuple[str, str, int]:
    for pattern in _LOOSE_TAGS:
        if found := pattern.match(text, start):
            return found[1], found[2], found.end()
    raise Refusal("broken_tag", "Line {line}: a tag is not closed. Is the file cut short?", line=line)


def _comment(text: str, token: re.Match[str], kind: str) -> tuple[str, int]:
    """Return a comment's text and where it ends.

    One that is left open, and would swallow other games up to the next comment's brace, is cut off at a tag.
    """
    if kind == "open_comment":
        line = text.count("\n", 0, token.start())
        raise Refusal("open_comment", "Line {line}: a comment is opened and never closed.", line=line)
    comment = token[kind]
    is_runaway = comment.count("{") == 1 and _GAME_IN_COMMENT.search(comment, 0, comment.find("{"))
    if is_runaway and (tag := _TAG_LINE.search(comment)):
        kept = comment[: tag.start()].rstrip()
        return kept, token.start(kind) + len(kept)
    return comment, token.end()


def _too_long(line: int) -> Refusal:
    return Refusal(
        "game_too_long",
        "Line {line}: a game may have at most {characters} characters and {tags} tags.",
        line=line,
        characters=LONGEST_GAME,
        tags=MOST_TAGS,
    )


def _games(tags: list[Tag]) -> Iterator[list[Tag]]:
    """Split tags into games, where a program left out the blank line between them. Each starts with the same tag."""
    names = [tag.name for tag in tags]
    repeated = next((name for name in ("deal", "board") if names.count(name) > 1), None)
    if repeated is None or (len({tag.value for tag in tags if tag.name == repeated}) == 1 == names.count(names[0])):
        yield tags
        return
    opener = next(
        name for name in dict.fromkeys(names) if name == repeated or names.count(name) == names.count(repeated)
    )
    starts = [0, *[place for place, name in enumerate(names) if name == opener][1:]]
    for start, stop in zip(starts, [*starts[1:], len(tags)], strict=True):
        yield tags[start:stop]


def _block(tags: list[Tag]) -> Block:
    block, annotated = Block(tags[0].line), ""
    for name, typed, _, section, remarks in tags:
        value = _unescaped(typed)
        if name == "note":
            # Calls and cards may go on after a note.
            block.remarks.append(value)
            block.sections[annotated] = " ".join([block.sections.get(annotated, ""), *section])
        elif not block.tags.get(name):
            block.tags[name], block.sections[name], annotated = value, " ".join(section), name
        block.remarks += remarks
    return block
