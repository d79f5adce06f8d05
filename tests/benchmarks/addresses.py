"""An address for every page and every list of the API, found from the app's routes."""

import datetime
from typing import NamedTuple

from service.usecases.access.table_passes import movement_passes, table_pass
from service.usecases.access.tokens import issue_personal_links
from service.usecases.bank.reconciliation import list_unmatched
from service.usecases.bank.viewing import list_statements
from service.usecases.books.ledger import list_entries
from service.usecases.context import operator_of
from service.usecases.demo.entrance import CLUB
from service.usecases.demo.tour import show_tour
from service.usecases.disputes.cases import case_file
from service.usecases.nights.nights import list_night_tables
from service.usecases.nights.polling import poll_club
from service.usecases.nights.templates import list_templates
from service.usecases.tables.replaying import replay
from tests.benchmarks.busy_club import BOARDS, PAIRS, notes_of
from tests.support.api import Api

# Jobs that read the whole record, and are no page or list.
WHOLE_RECORD = {
    "audit.audit",
    "years.download_pack",
    "exports.export",
    "audit_page.download",
    "site.download_site",
    "site_page.download",
}
# Addresses that sign someone in, set up the first club, or only lead to another page.
NO_PAGE = {
    "books_page.find_statement",
    "demo_page.welcome",
    "entrance_page.enter_by_code",
    "entrance_page.home",
    "front_page.clubs",
    "first_restore_page.choose",
    "front_page.set_up_form",
    "pages.static",
    "personal_page.enter",
}
# These show more at a night with a competition or a movement, so they are opened there too.
_DESK = {"closing_page", "door_page", "nights_page", "seating_page", "seats_page"}


class Address(NamedTuple):
    name: str
    path: str
    headers: dict[str, str]


def every_address(installation):
    """Give the app and its addresses. A new route is opened with the usual value for each part of its address."""
    club, notes = operator_of(installation, CLUB), notes_of(installation)
    api = Api(installation, CLUB, notes["token"])
    usual, special = _values(club, notes)
    link = issue_personal_links(club, [notes["player"]])["links"][0]["token"]
    staff = api.headers | {"Cookie": f"staff={api.token}; player={link}"}
    phones = {
        "table_page": table_pass(club, usual["table_id"])["secret"],
        "evening_pad_page": movement_passes(club, notes["movement"], 1)[0]["secret"],
    }
    urls, addresses = api.app.url_map.bind("localhost"), []
    for rule in api.app.url_map.iter_rules():
        if "GET" in rule.methods and rule.endpoint not in WHOLE_RECORD | NO_PAGE:
            module = rule.endpoint.partition(".")[0]
            name = rule.endpoint + (", new" if rule.rule.endswith("/new") else "")
            values = {part: usual.get(part, 0) for part in rule.arguments} | special.get(rule.endpoint, {})
            values |= {part: value for part, value in special.get(module, {}).items() if part in rule.arguments}
            headers = {"Cookie": f"table={phones[module]}"} if module in phones else staff
            if rule.endpoint == "table_results.show_own_rounds":
                headers = api.with_token(link).headers
            addresses.append(Address(name, urls.build(rule.endpoint, values), headers))
            if module in _DESK and "night_id" in values:
                # A movement has cards of its own, to which the night's lead.
                for kind in ("competition_night", "movement")[: 1 if name == "nights_page.cards" else 2]:
                    path = urls.build(rule.endpoint, values | {"night_id": notes[kind]})
                    addresses.append(Address(f"{rule.endpoint}, {kind.removesuffix('_night')}", path, headers))
    return api.app, addresses


def _values(club, notes):
    """Give the usual value for each part of an address, and what some modules and routes need besides."""
    tour, movement, bridge = show_tour(club), notes["movement"], notes["tables"]["bridge"]
    entry = next(one for one in list_entries(club)["items"] if one["kind"] == "expense")
    usual = {
        "actor_id": entry["actor"],
        "club": CLUB,
        "competition_id": notes["competition"],
        "dispute_id": tour["dispute"],
        "entrant_id": notes["entrant"],
        "game": "bridge",
        "kind": "expense",
        "night": notes["night"],
        "night_id": notes["night"],
        "number": 1,
        "pair": "1",
        "player": notes["player"],
        "player_id": notes["player"],
        "position": entry["position"],
        "season_id": notes["season"],
        "seating_id": notes["seating"],
        "statement_id": list_statements(club)["items"][0]["id"],
        "subscription_id": notes["subscription"],
        "suffix": "xlsx",
        "table": 1,
        "table_id": bridge,
        "table_number": 1,
        "template_id": list_templates(club)["items"][0]["id"],
    }
    duplicate, past = {"night_id": movement}, {"night_id": tour["duplicate"]}
    case = case_file(club, tour["dispute"])
    own_table = next(one["id"] for one in list_night_tables(club, notes["last_night"])["items"] if _has(one, notes))
    today = club.installation.clock().date()
    year = {"from": str(today - datetime.timedelta(days=364)), "to": str(today)}
    corrected = replay(club, tour["correction"])["steps"][0]
    size = poll_club(club)
    special = {
        "deals duplicate evenings table_results travellers": duplicate,
        "deals_page duplicate_page evening_page evening_pad_page own_rounds_page travellers_page": duplicate,
        "published results_page.night own_play_page.night": {"night_id": notes["last_night"]},
        "results_page.board results_page.scorecard own_play_page.board": past,
        "published_competitions competition_results_page.published": {"competition_id": tour["cup"]},
        "counts counts_page": {"position": tour["count"]},
        "years years_page": {"position": tour["year"]},
        "stakes stakes_page": {"table_id": tour["correction"]},
        "years.open_figure years_page.figure": {"figure": "income", **year},
        "years.show_accounts years_page.period periods.period_report": year,
        "bank_page": {"position": list_unmatched(club)["lines"][0]["position"]},
        "competitions.competition_choices": {"game": "bridge"},
        "disputes.side_by_side": {"left": "record"},
        "disputes_page.check_move": {"entry": replay(club, case["table"])["steps"][-2]["id"]},
        "disputes_page.testimony": {"table_id": case["table"], "dispute": tour["dispute"]},
        "movements.list_offers": {"pairs": PAIRS, "boards": BOARDS},
        "night_books_page.player": {"player": notes["player"]},
        "own_play_page": {"table_id": own_table},
        "players.match_players": {"name": "Alise Morgen"},
        "proofs.prove_consistency": {"from": size // 2, "to": size},
        "proofs.prove_inclusion": {"position": size // 2, "size": size},
        "replays.compare_versions": {"table_id": tour["correction"], "from": corrected["position"]},
        "roster_page.preview_merge": {"into": notes["newcomer"]},
        "ruling_page.choose": {"step": 1},
        "ruling_page.preview": {"kind": "void", "ruled": replay(club, bridge)["steps"][1]["id"]},
        "standings.list_entered": {"night": notes["night"]},
        "years_page.download": {"kind": "accounts-xlsx", **year},
    }
    return usual, {name: values for names, values in special.items() for name in names.split()}


def _has(table, notes):
    return any(player["id"] == notes["player"] for player in table["players"])
