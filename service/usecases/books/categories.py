"""The club's own categories of expense and income. One is added by using its name."""

from collections.abc import Iterable
from typing import TypedDict

from events.books.accounts import CLUB_ACCOUNTS
from events.books.events import CATEGORY_ADDED, CATEGORY_RENAMED, CategoryAdded
from events.books.projections import Category
from events.log.event_type import NoData
from events.refusal import NotFound, Refusal
from events.texts import clean_name, name_key
from events.wording import Translate, quoted
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended
from service.usecases.roster.names import NAMELESS

MOST_CATEGORIES = 200


class NamedCategory(TypedDict):
    id: str
    kind: str
    name: str


def category_called(log: Write, kind: str, typed: str) -> Category:
    """Find the category with a name, whatever its case, or add it."""
    name, known = clean_name(typed, "category"), log.find(Category)
    for category in known:
        if category.kind == kind and name_key(log.text(category.name) or "") == name_key(name):
            return category
    if len(known) >= MOST_CATEGORIES:
        raise Refusal("many_categories", "A club has at most {most} categories.", most=MOST_CATEGORIES).adding(
            field="category"
        )
    added = log.append(log.new_id("g"), CATEGORY_ADDED, CategoryAdded(kind=kind), {"name": name})
    return Category(added.stream, kind, added.texts["name"])


def account_titles(
    log: Read, translate: Translate = str, categories: Iterable[Category] | None = None
) -> dict[str, str]:
    """Give the title of every account of cash but the players'. Categories that share a name get one spelling of it."""
    titles = {account: own.title.render(translate=translate) for account, own in CLUB_ACCOUNTS.items()}
    spellings = {name_key(title): title for title in titles.values()}
    for category in log.find(Category) if categories is None else categories:
        name = log.text(category.name) or NAMELESS
        titles[category.account] = spellings.setdefault(name_key(name), name)
    return titles


@command(TREASURER)
def rename_category(_context: Context, log: Write, category_id: str, name: str) -> Appended:
    """Rename a category. Giving it another's name reports the two as one, which mends a misspelt one."""
    category, name = log.get(Category, category_id), clean_name(name)
    if category is None:
        raise NotFound("unknown_category", "This club has no category {id}.", id=quoted(category_id))
    if name == log.text(category.name):
        raise Refusal("no_change", "Say what should change.")
    return {"position": log.append(category.id, CATEGORY_RENAMED, NoData(), {"name": name}).position}


@query(TREASURER, AUDITOR)
def list_categories(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[NamedCategory]:
    listed = [
        NamedCategory(id=one.id, kind=one.kind, name=log.text(one.name) or NAMELESS) for one in log.find(Category)
    ]
    return slice_of(sorted(listed, key=lambda one: (one["kind"], name_key(one["name"]))), after, limit)
