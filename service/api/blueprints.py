"""Every module of routes."""

from service.api.access import sessions, tokens, users
from service.api.audit import audit
from service.api.bank import bank
from service.api.books import competition_prizes, counts, ledger, night_books, periods, stakes, subscriptions
from service.api.club import settings
from service.api.competitions import competitions, entrants, rounds
from service.api.competitions import publishing as competition_publishing
from service.api.decisions import decisions
from service.api.disputes import disputes, rulings
from service.api.duplicate import deals, duplicate, evenings, movements, table_results, travellers
from service.api.files import exports, imports
from service.api.history import feed
from service.api.members import members
from service.api.nights import clock, door, nights, seating, seats, templates
from service.api.proofs import proofs, safekeeping, spare_copy
from service.api.roster import players
from service.api.site import site
from service.api.standings import published, published_index, publishing, seasons, standings
from service.api.tables import card_refusals, corrections, replays, tables
from service.api.years import years

BLUEPRINTS = (
    users.blueprint,
    audit.blueprint,
    bank.blueprint,
    card_refusals.blueprint,
    competition_publishing.blueprint,
    competition_publishing.open_blueprint,
    competition_prizes.blueprint,
    clock.blueprint,
    competitions.blueprint,
    entrants.blueprint,
    rounds.blueprint,
    corrections.blueprint,
    counts.blueprint,
    deals.blueprint,
    decisions.blueprint,
    disputes.blueprint,
    door.blueprint,
    duplicate.blueprint,
    evenings.blueprint,
    table_results.blueprint,
    travellers.blueprint,
    exports.blueprint,
    feed.blueprint,
    imports.blueprint,
    ledger.blueprint,
    movements.blueprint,
    night_books.blueprint,
    nights.blueprint,
    periods.blueprint,
    stakes.blueprint,
    subscriptions.blueprint,
    players.blueprint,
    proofs.blueprint,
    published.blueprint,
    published_index.blueprint,
    publishing.blueprint,
    replays.blueprint,
    rulings.blueprint,
    safekeeping.blueprint,
    seasons.blueprint,
    seating.blueprint,
    seats.blueprint,
    sessions.blueprint,
    settings.blueprint,
    members.blueprint,
    site.blueprint,
    spare_copy.blueprint,
    standings.blueprint,
    tables.blueprint,
    templates.blueprint,
    tokens.blueprint,
    years.blueprint,
)
