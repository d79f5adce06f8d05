"""The syntax of Portable Bridge Notation: games as tags, each with the text that follows it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from events.refusal import Refusal
from events.wording import Sentence, say

LONGEST_GAME = 2 * 1024 * 1024
MOST_TAGS = 20_000
MOST_STANDING_TAGS = 200

_TOKEN = re.compile(
    # A tag's match includes the plain text after it, so that calls and cards are not searched one by one.
    r'\[\s*+(\w++)\s*+"((?:[^"\\]++|\\.)*+)"\s*+\](?P<tag>(?:[^[{;"\n]++|\n(?![%\s]))*+)'
    r'|(?P<gap>(?:\n[^\S\n]*+(?=\n))++)|\n%(?:HRTitleDate\b(?P<title>.*+)|.*+)|(?P<string>"[^"\n]*+")'
    r'|;(?P<remark>.*+)|\{(?P<comment>(?:[^}\n]++|\n(?![ \t]*+\[\w++ ?"))*+)'
    r'|(?P<loose_tag>\[\s*+(?:\w++\s*+["“]|(?i:Board|Deal|Dealer|Vulnerable|Declarer|Contract|Result) ))'
)
# As programs and people really write them: quotes inside the value, or a quote or the bracket missing.
_LOOSE_TAGS = (
    re.compile(r'\[\s*(\w+)\s*["“](.{0,2000}?)["”][ \t]*+(?:\]|$)', re.MULTILINE),
    re.compile(r'\[\s*(\w+)\s*"?([^"\n\]]{0,2000})\]'),
)
_ESCAPED = re.compile(r'\\(["\\])')
_RESULT_TAGS = ("contract", "declarer", "result", "scoretable")
_BRACE = re.compile(r"[{}]")
# A tag, calls or a row of scores, where they come before a comment's second opening brace.
_SWALLOWED = re.compile(r'"\]|\bPass [1-7PX]|^(?:[^ \n]*+ ++)?[0-9]++ ++[0-9]++ ', re.MULTILINE)
_ROW = re.compile(r'\s*+[\w"-]')


@dataclass(slots=True)
class Tag:
    name: str  # in lower case
    value: str
    line: int
    section: list[str]
    remarks: list[str]


@dataclass
class Block:
    line: int = 0
    tags: dict[str, str] = field(default_factory=dict)  # the date of a title line above it is `title date`
    sections: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # where each tag is
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    doubts: list[Sentence] = field(default_factory=list)


def read_blocks(text: str) -> Iterator[Block]:
    """Yield each game. A tag's value of `#` repeats the game before, and `##` holds for all the games after."""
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
    """Yield the games between blank lines. A blank line inside a comment or a score table ends nothing."""
    block, tags = Block(), list[Tag]()
    done = counted = begun = line = 0
    while token := _TOKEN.search(text, done):
        kind, start = token.lastgroup, token.start()
        line, counted, begun = line + text.count("\n", counted, start), start, begun if tags else start
        if start - begun > LONGEST_GAME or len(tags) > MOST_TAGS:
            raise _too_long(tags[0].line)
        if tags and start > done:
            tags[-1].section.append(text[done:start])
        done = token.end()
        if kind == "tag":
            tags.append(Tag(token[1].lower(), token[2], line, [token[3]], []))
        elif kind == "loose_tag":
            name, value, done = _loose_tag(text, start, line)
            tags.append(Tag(name.lower(), value, line, [], []))
        elif kind == "title":
            block.tags["title date"], block.lines["title date"] = token[kind].strip(' \t"'), line + 1
        elif kind == "gap" and tags and not (tags[-1].name.endswith("scoretable") and _ROW.match(text, done)):
            for game in _games(tags):
                yield _filled(block, game)
                block = Block()
            tags = []
        else:
            remark, done = _comment(text, token, line, block) if kind == "comment" else (token["remark"], done)
            if tags:
                # Line ends stay, so that a row of a table can be found in the file.
                tags[-1].section.append(token[0] if kind == "string" else "\n" * text.count("\n", start, done))
                tags[-1].remarks.extend([remark] if remark else [])


def _loose_tag(text: str, start: int, line: int) -> tuple[str, str, int]:
    for pattern in _LOOSE_TAGS:
        if found := pattern.match(text, start):
            return found[1], found[2], found.end()
    raise Refusal("broken_tag", "Line {line}: a tag is not closed. Is the file cut short?", line=line)


def _comment(text: str, token: re.Match[str], line: int, block: Block) -> tuple[str, int]:
    """Return a comment's text and where it ends. One that runs into the next comment is cut off at any tag between."""
    brace, start, kept = _BRACE.search(text, token.end()), token.start("comment"), token["comment"].rstrip()
    if brace is None:
        raise Refusal("open_comment", "Line {line}: a comment is opened and never closed.", line=line)
    # The standard lets a comment hold an opening brace, so that alone is no fault.
    if (brace[0] == "{" or _SWALLOWED.search(kept, 0, kept.find("{") + 1)) and not block.doubts:
        block.doubts.append(say("Line {line}: a comment lacks its closing brace. Check what follows.", line=line))
    return (text[start : brace.start()], brace.end()) if brace[0] == "}" else (kept, start + len(kept))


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


def _filled(block: Block, tags: list[Tag]) -> Block:
    """Put a game's tags into its block. The first of a name counts, but a table may come in several parts."""
    parts: dict[str, list[str]] = {}
    block.line, latest = tags[0].line, list[str]()
    for tag in tags:
        name, line, section = tag.name, tag.line, tag.section
        value = (_ESCAPED.sub(r"\1", tag.value) if "\\" in tag.value else tag.value).strip()
        if name == "note":
            block.notes.append(value)
            latest += section  # calls and cards may go on after a note
        elif not block.tags.get(name):
            block.tags[name], block.lines[name] = value, line
            latest = parts[name] = section
        elif name.endswith("scoretable") and value == block.tags[name]:
            parts[name] += section
        elif name in _RESULT_TAGS and value != block.tags[name]:
            block.doubts.append(say("Line {line}: the game has this tag already, so it is not used.", line=line))
        block.remarks += tag.remarks
    block.sections = dict(zip(parts, map(" ".join, parts.values()), strict=True))
    return block
