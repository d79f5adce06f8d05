"""Every module of pages."""

from service.pages.access import entrance, front, staff
from service.pages.audit import audit
from service.pages.bank import bank, statements
from service.pages.books import books, competition_prizes, counts, money, night_books, stakes, subscriptions
from service.pages.club import club
from service.pages.competitions import competitions, entrants, plans
from service.pages.competitions import results as competition_results
from service.pages.decisions import settlement
from service.pages.demo import demo
from service.pages.disputes import disputes, ruling
from service.pages.duplicate import adjustments, deals, duplicate, evening, evening_pad, travellers
from service.pages.files import imports
from service.pages.history import history
from service.pages.members import office, own_play
from service.pages.nights import clock, closing, door, nights, seating, seats, templates, wall
from service.pages.proofs import checking, first_restore, spare_copy
from service.pages.roster import roster
from service.pages.site import site
from service.pages.standings import embedded, personal, results, seasons
from service.pages.tables import correct, replay, table
from service.pages.years import years

BLUEPRINTS = (
    audit.blueprint,
    bank.blueprint,
    statements.blueprint,
    books.blueprint,
    checking.blueprint,
    clock.blueprint,
    closing.blueprint,
    club.blueprint,
    competition_results.blueprint,
    competitions.blueprint,
    competition_prizes.blueprint,
    correct.blueprint,
    counts.blueprint,
    deals.blueprint,
    demo.blueprint,
    disputes.blueprint,
    door.blueprint,
    duplicate.blueprint,
    adjustments.blueprint,
    evening.blueprint,
    evening_pad.blueprint,
    evening_pad.own_blueprint,
    travellers.blueprint,
    embedded.blueprint,
    entrance.blueprint,
    entrants.blueprint,
    first_restore.blueprint,
    front.blueprint,
    history.blueprint,
    imports.blueprint,
    money.blueprint,
    night_books.blueprint,
    nights.blueprint,
    office.blueprint,
    own_play.blueprint,
    personal.blueprint,
    plans.blueprint,
    replay.blueprint,
    results.blueprint,
    roster.blueprint,
    ruling.blueprint,
    seasons.blueprint,
    seating.blueprint,
    seats.blueprint,
    seats.own_blueprint,
    settlement.blueprint,
    site.blueprint,
    site.own_blueprint,
    spare_copy.blueprint,
    staff.blueprint,
    stakes.blueprint,
    subscriptions.blueprint,
    table.blueprint,
    templates.blueprint,
    wall.blueprint,
    years.blueprint,
)
