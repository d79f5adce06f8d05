"""What an audit reports."""

from typing import Literal, NamedTuple

from events.wording import Sentence


class AuditFinding(NamedTuple):
    check: str
    position: int | None
    severity: Literal["error", "warning"]
    sentence: Sentence


def error(check: str, position: int | None, template: str, /, **facts: object) -> AuditFinding:
    return AuditFinding(check, position, "error", Sentence(template, facts))


def warning(check: str, position: int | None, template: str, /, **facts: object) -> AuditFinding:
    return AuditFinding(check, position, "warning", Sentence(template, facts))
