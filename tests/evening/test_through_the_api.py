"""One club night from the first count of the float to the next day's correction, one function for each moment.

Cash is in cents. The entry fee is 300, and 100 chips cost 1000. Every expected figure is worked out by hand.
"""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from events.games.members_only.pack import CATEGORIES
from events.log.signatures import read_checkpoint
from service.storage.schema import PROJECTIONS
from service.usecases.audit.auditing import rebuild
from service.usecases.context import operator_of
from service.usecases.proofs.offline import check_receipt
from tests.evening.scene import COMPANY, DIRECTOR, EARLIER_NIGHTS, GAMES, GUEST, LATECOMER, SETTINGS, Evening
from tests.support.access import with_roles
from tests.support.corrections import played, result, sides
from tests.support.records import seat
from tests.support.seasons import enter, open_season
from tests.support.tampering import sql

TODAY = datetime(2026, 3, 14, tzinfo=ZoneInfo("Europe/Paris"))
END = {"type": "end"}


def test_a_whole_evening_gives_the_figures_worked_out_by_hand(api):
    evening = Evening(api)
    for time, moment in MOMENTS:
        hours, minutes = map(int, time.split(":"))
        api.installation.clock = lambda hours=hours, minutes=minutes: TODAY + timedelta(hours=hours, minutes=minutes)
        moment(evening)


def the_club_has_a_season_behind_it(e):
    e.api.post("/settings", {"time_zone": "Europe/Paris", "currency": "EUR"})
    names = [name for _, company in COMPANY.values() for name in company.split() if name != GUEST] + [LATECOMER]
    e.id = dict(zip(names, e.api.players(*names), strict=True))
    e.director, e.treasurer = with_roles(e.api, "director", player=e.id[DIRECTOR]), with_roles(e.api, "treasurer")
    e.season = open_season(e.api, formula={"name": "chips"}, games=["picket"], best=6, of=10)
    for week in range(7):
        date = (TODAY - timedelta(weeks=7 - week)).date().isoformat()
        night = e.api.night(date, settings=SETTINGS | {"games": GAMES})
        scores = {e.id[name]: own[week] for name, own in EARLIER_NIGHTS.items() if week < len(own)}
        for player in scores:
            e.api.post(f"/nights/{night}/check-ins", {"player": player, "fee": "exempt"})
        enter(e.api, night, scores, "chips", "picket")
    e.api.post(f"/nights/{night}/close")


def the_night_opens(e):
    e.night = e.director.night(e.director.get("/nights/draft")["date"])
    e.path = f"/nights/{e.night}"
    shown = e.director.get(e.path)
    assert (shown["date"], shown["settings"].items() >= SETTINGS.items()) == ("2026-03-14", True)
    assert shown["settings"]["games"][1]["options"]["ante"] == 1
    e.backup, e.early_checkpoint = e.director.get("/backups/latest"), e.api.get("/checkpoint").decode()
    assert e.backup["occasion"] == "close"


def the_treasurer_counts_the_float(e):
    e.treasurer.post(f"{e.path}/float", {"cash": 5000, "chips": 2000})
    report = e.treasurer.get(f"{e.path}/report")
    assert (report["cash_box"]["opening"], report["chip_case"]["opening"]) == (5000, 2000)


def a_queue_at_the_door(e):
    door, terms = f"{e.path}/check-ins", {DIRECTOR: "exempt", "Tom": "owes", "Uma": "owes"}
    assert [line["name"] for line in e.treasurer.items(f"{e.path}/door")[:2]] == ["Kit", "Mo"]
    for name, player in e.id.items():
        e.treasurer.post(door, {"player": player, "fee": terms.get(name, "paid")})
    e.treasurer.post(f"{door}/{e.id[LATECOMER]}/undo")  # one tap too many
    assert e.treasurer.items("/players/matches", name="zoe")[0]["id"] == e.id[LATECOMER]
    e.id[GUEST] = e.treasurer.post(door, {"name": GUEST, "fee": "paid"})["player"]
    came = e.treasurer.items(door)
    assert (len(came), [line["name"] for line in came if line["guest"]]) == (23, [GUEST])


def twenty_three_does_not_divide(e):
    best = e.director.get(f"{e.path}/table-sizes")["proposals"][0]
    assert (sum(table["people"] for table in best["tables"]), best["sitting_out"]) == (23, 0)
    sizes = [{"game": game, "people": len(company.split())} for game, company in COMPANY.values()]
    seating = "/seatings/" + e.director.post(f"{e.path}/seatings", {"tables": sizes})["id"]
    for place, wanted in enumerate(e.ids(" ".join(company for _, company in COMPANY.values()))):
        drawn = [player["id"] for table in e.director.get(seating)["tables"] for player in table["players"]]
        if drawn[place] != wanted:
            e.director.post(f"{seating}/swaps", {"players": [drawn[place], wanted]})
    for (name, (_, company)), table in zip(COMPANY.items(), e.director.post(f"{seating}/open")["tables"], strict=True):
        setattr(e, name, e.table(table, e.ids(company)))
    cards = e.by_id(Ann="AS", Bob="9D", Cy="KH", Di="4C")  # the two highest are partners, and the highest deals
    e.first.phone.act(e.first.id, *({"type": "draw", "by": by, "cards": [card]} for by, card in cards.items()))
    e.first.phone.act(e.first.id, seat(e.first.players))
    e.second.phone.act(e.second.id, seat(e.second.players))


def chips_are_bought_some_on_credit(e):
    paid = [e.buy_in(name, paid=name != "Lev")["cash"] for name in ("Ida", "Jo", "Kit", "Lev", "Mo")]
    e.buy_in("Mo", table=e.picket.id)
    assert (paid, e.chips_out()) == ([1000, 1000, 1000, 0, 1000], 600)
    assert (e.api.balances()[e.id["Lev"]], e.api.balances("cash")[e.id["Lev"]]) == (100, -1000)


def the_first_bridge_result(e):
    e.first_hand = e.first.phone.act(e.first.id, result("3H", e.id["Ann"], 10))["step"]
    shown = e.first.phone.get(f"{e.first.path}/replay")
    [hand] = shown["hands"]
    assert (hand["dealer"], hand["vulnerable"], hand["ns"], shown["view"]["dealer"]) == ("N", "None", 120, e.id["Bob"])
    assert "Ann" in shown["steps"][-1]["words"]
    e.second.phone.act(e.second.id, result("4S", e.id["Ed"], 10))


def a_late_arrival(e):
    before = e.api.get(e.second.path)
    e.treasurer.post(f"{e.path}/check-ins", {"player": e.id[LATECOMER], "fee": "paid"})
    e.second.phone.act(e.second.id, {"type": "join", "player": e.id[LATECOMER]})
    after = e.api.get(e.second.path)
    assert (after["hands"], after["view"]["seats"]) == (before["hands"], before["view"]["seats"])
    assert after["view"]["players"][-1] == e.id[LATECOMER]


def hand_one_was_wrong(e):
    table, (ann, bob, cy, di) = e.first, e.first.players
    as_it_stood = table.phone.act(table.id, result("2S", bob, 8), result("4S", cy, 9), result("3NT", ann, 9))
    changes = [{"step": e.first_hand, "with": result("4H", ann, 10)}]
    mend, path = {"reason": "It was four hearts", "changes": changes}, f"{table.path}/corrections"
    preview = e.director.post(path, mend, 200, preview="true")
    assert (sides(preview["before"]), sides(preview["after"])) == ((220, 110), (920, 160))

    fifth = table.phone.act(table.id, result("1NT", di, 7))["step"]
    e.director.post(path, mend | {"basis": preview["basis"]}, 409)
    assert e.director.post(path, mend, 422)["step"] == fifth
    changes.append({"before": fifth, "insert": [seat(table.players)]})  # it began the next rubber
    e.director.post(path, mend | {"basis": e.director.post(path, mend, 200, preview="true")["basis"]})

    assert sides(e.api.get(f"{table.path}/replay", step=fifth)) == (920, 160)
    assert sides(e.api.get(table.path)) == (920, 160 + 40)
    assert sides(e.api.get(f"{table.path}/replay", as_of=as_it_stood["position"])) == (220, 110)


def two_players_were_in_each_others_seats(e):
    e.director.post(f"{e.second.path}/corrections", {"reason": "Wrong seats", "changes": [{"swap": e.ids("Ed Flo")}]})
    assert e.api.get(e.second.path)["points"].items() >= e.by_id(Flo=120, Gus=120, Ed=-120, Hal=-120).items()


def the_wifi_drops(e):
    table, hand = e.second, result("2C", e.id["Hal"], 8)
    version, other_phone = table.phone.get(table.path)["version"], e.phone_at(table)
    replies = [table.phone.post(f"{table.path}/actions", hand, key="save", expected_version=version) for _ in range(3)]
    assert replies == [replies[0]] * 3
    stale = other_phone.post(f"{table.path}/actions", hand, 409, key="mine", expected_version=version)
    assert stale["version"] == version + 1
    for phone in (table.phone, other_phone):
        assert [scored["contract"] for scored in phone.get(table.path)["hands"]] == ["4S", "2C"]


def a_rubber_ends_at_the_table_of_five(e):
    table = e.second
    table.phone.act(table.id, result("3NT", e.id["Gus"], 9))
    shown = table.phone.get(table.path)
    assert set(shown["view"]["due"]) == set(e.ids(f"Ed Flo Gus {LATECOMER}"))
    # 120, 100 and 700 for the rubber, less 40.
    assert shown["points"].items() >= e.by_id(Flo=880, Gus=880, Ed=-880, Hal=-880).items()
    table.players = e.ids(f"{LATECOMER} Flo Gus Ed")
    table.phone.act(table.id, seat(table.players))


def a_revoke_is_alleged(e):
    table, (north, east, south, west) = e.second, e.second.players
    table.phone.act(table.id, result("4H", south, 10))
    case = "/disputes/" + table.phone.post(f"{table.path}/director-calls")["id"]
    e.picket.phone.act(e.picket.id, {"type": "result", "chips": e.by_id(Ida=40, Jo=-40)})

    def remembered(contract, second_trick):
        start = [{"type": "deal", "by": north}, {"type": "contract", "contract": contract, "declarer": south}]
        return start + played(table, ["W:KC 3C 5C 2H", second_trick])

    accounts = [
        {"by": west, "text": "Gus ruffed a club, then led one", "actions": remembered("4H", "S:4C QC 6C 7C")},
        {"by": south, "actions": remembered("4H", "S:4D QD 6D 7D")},
        {"by": east, "actions": remembered("4H", "S:KC QC 6C 7C")},  # the king was played already
        {"by": north, "text": "I was dummy"},
    ]
    wests, souths, *_ = [e.director.post(f"{case}/accounts", account)["id"] for account in accounts]
    heard = e.director.get(case)["accounts"]
    assert [one["judgement"] for one in heard] == ["consistent", "consistent", "contradicted", "cannot_tell"]
    both = e.director.get(f"{case}/side-by-side", left=wests, right=souths)
    parting = [both[side]["steps"][0] for side in ("left", "right")]
    assert [(step["action"]["card"], step["reconstructed"]) for step in parting] == [("4C", True), ("4D", True)]

    e.director.post(f"{case}/rulings", {"kind": "corrected", "account": wests, "reason": "Two saw the club"})
    [revoke] = e.director.items(f"{table.path}/irregularities")
    # Two tricks go to the defenders: 120 to declarer's side becomes 100 against it.
    assert (revoke["rule"], revoke["proposal"]["points"][west]) == ("revoke", 220)
    table.phone.post(f"{case}/appeals", {"text": "It was a diamond"})
    e.director.post(f"{case}/rulings", {"kind": "adjusted", "step": revoke["at"], "remedy": True, "reason": "Law 64"})
    file = table.phone.get(case)
    assert (file["status"], len(file["appeals"]), file["rulings"][-1]["sat_at_table"]) == ("ruled", 1, True)


def tea(e):
    e.picket.phone.act(e.picket.id, {"type": "deal", "by": e.id["Ida"]})  # five antes lie in the pot
    sheet = e.treasurer.get(f"{e.path}/count-sheet")
    assert (sheet.keys(), e.picket.id in sheet["pots"]) == ({"stacks", "pots"}, True)
    stacks = e.by_id(Ida=139, Jo=59, Kit=99, Lev=99, Mo=199)
    e.tea = e.treasurer.post(f"{e.path}/counts", {"stacks": stacks, "pots": {e.picket.id: 5}, "cash_box": 16_300})
    in_play = next(line for line in e.tea["lines"] if line["holder"] == "in-play")
    assert (e.tea["matches"], in_play["counted"], in_play["expected"]) == (True, 600, 600)


def a_rebuy(e):
    e.last = e.picket.phone.act(e.picket.id, {"type": "result", "chips": e.by_id(Kit=41, Mo=55, Jo=-36, Lev=-60)})
    e.buy_in("Jo", table=e.picket.id)
    assert e.chips_out() == 700


def the_scorers_phone_dies(e):
    e.picket.phone = e.phone_at(e.picket)
    shown = e.picket.phone.get(f"{e.picket.path}/replay")
    assert shown["steps"][e.last["step"]]["position"] == e.last["position"]
    assert shown["view"]["stacks"] == e.by_id(Ida=140, Jo=124, Kit=141, Lev=40, Mo=255)
    e.picket.phone.post(f"{e.first.path}/actions", END, 403)


def two_players_leave(e):
    e.picket.phone.act(e.picket.id, {"type": "leave", "player": e.id["Ida"]})
    paid = e.cash_out("Ida")
    assert (paid["chips"], paid["cash"], e.cash_out("Ida", 422)["rule"]) == (140, 1400, "cashed_out_twice")
    e.receipt = e.treasurer.post(f"/players/{e.id['Ida']}/receipts", {"entry": paid["position"]})["receipt"]
    assert check_receipt(e.receipt.encode(), e.api.get("/key"))["statement"]["amounts"]["chips"] == -140

    e.second.phone.act(e.second.id, {"type": "substitute", "player": e.id["Hal"], "for": e.id["Gus"]})
    assert e.api.get(e.second.path)["view"]["seats"]["S"] == e.id["Hal"]
    for player in e.ids("Ida Gus"):
        e.treasurer.post(f"{e.path}/check-ins/{player}/leave")


def lotto_to_finish(e):
    winner, *others = e.shif.players
    e.shif.phone.act(e.shif.id, {"type": "result", "winner": winner, "out": others})
    points = {player: dict.fromkeys(CATEGORIES, 9 - place) for place, player in enumerate(e.members.players)}
    e.members.phone.act(e.members.id, {"type": "result", "points": points})
    body = {"night": e.night, "game": "card-lotto", "players": others, "chip_value": 0}
    lotto = e.lotto = e.table(
        e.director.post("/tables", body | {"options": {"caller": winner, "pack": 32}})["id"], others
    )
    start = [{"type": "deal", "by": winner}, {"type": "basta", "by": winner, "piles": [10, 8, 5, 4]}]
    lotto.phone.act(lotto.id, *start, *({"type": "call", "by": winner, "card": card} for card in ("QH", "7C", "AS")))
    view = e.director.get(lotto.path)["view"]
    assert (view["called"], view["piles"], view["last_round"]) == (["QH", "7C", "AS"], [10, 8, 5, 4], None)


def time_is_up(e):
    playing = [e.first, e.second, e.picket, e.lotto]
    call = e.lotto.phone.post(f"{e.lotto.path}/director-calls")["id"]
    unfinished = e.director.get(f"{e.path}/unfinished")
    assert [table["id"] for table in unfinished["tables"]] == [table.id for table in playing]
    assert [dispute["id"] for dispute in unfinished["disputes"]] == [call]
    assert e.treasurer.post(f"{e.path}/close", status=422)["rule"] == "unfinished_tables"
    e.director.post(f"/disputes/{call}/rulings", {"kind": "stands", "reason": "There is no time to finish"})
    for table in playing:
        table.phone.act(table.id, END)
    # Gus left after the revoke, which turned 120 into -100. Hal took his seat, and got 300 for the only game.
    points = {row["player"]: row["points"] for row in e.api.items("/standings", table=e.second.id)}
    assert points == e.by_id(Gus=880 - 100, Hal=-880 + 300, Flo=880 + 100 - 300, Ed=-880 + 100 - 300, Zoé=-100 + 300)


def the_count_is_off(e):
    count = e.treasurer.post(f"{e.path}/counts", {"in_play": 660, "cash_box": 16_900})
    figures = {line["holder"]: (line["counted"], line["expected"]) for line in count["lines"]}
    assert figures == {"in-play": (660, 560), "cash-box": (16_900, 5000 + 21 * 300 + 6000 - 1400)}
    assert count["between"] == {"after": e.tea["position"], "before": count["position"]}
    likeliest = count["suggestions"][0]
    assert (likeliest["kind"], likeliest["amount"]) == ("omitted", 100)
    assert "one usual rebuy" in likeliest["message"]
    assert "someone may have paid" in likeliest["message"]
    e.treasurer.post(f"/counts/{count['position']}/settlement", {"reason": "Nobody remembers"})


def the_results_go_up(e):
    made = e.director.post(f"{e.path}/publications")
    page = e.version_1 = e.published()
    # Of the six tables, the lotto was ended in its first round, and counts for nobody.
    assert (page["version"], len(page["tables"]), len(page["standings"]), page["unfinished"]) == (1, 5, 24, 0)
    assert {row["score"] for table in page["tables"] if table["game"] == "picket" for row in table["rows"]} == {None}
    assert read_checkpoint(page["checkpoint"]).size > made["position"]


def the_treasurer_closes(e):
    e.director.post("/ledger/entries", {"night": e.night, "kind": "fine", "player": e.id["Kit"], "amount": 5})
    assert [e.cash_out(name)["cash"] for name in ("Jo", "Kit", "Lev", "Mo")] == [1240, 1360, 0, 2550]
    prizes = e.treasurer.post(f"{e.path}/prizes", {"amounts": [1000, 400], "game": "members-only", "paid": True})
    assert {row["player"]: row["due"] for row in prizes["prizes"]} == e.by_id(Ned=1000, Olga=400)
    e.treasurer.post(f"{e.path}/close")

    report = e.treasurer.get(f"{e.path}/report")
    assert (report["fees"], report["fines"], report["prizes"]) == (23 * 300, 5, 1400)
    assert report["buy_ins"] == {"count": 7, "chips": 700, "cash": 7000}
    assert report["cash_outs"] == {"count": 5, "chips": 695, "cash": 6950}
    assert (report["debts"], report["over_short"]) == (300 + 300 + 600, {"chips": 100, "cash": 1000})
    assert report["cash_box"] == {"opening": 5000, "closing": 16_900 - 1240 - 1360 - 2550 - 1400}
    assert e.director.get("/backups/latest")["taken"] > e.backup["taken"]
    e.first.phone.get(e.first.path, 401)
    e.treasurer.post("/ledger/buy-ins", {"night": e.night, "player": e.id["Jo"]}, 422)


def where_am_i_in_the_season(e):
    kit, mo = e.ids("Kit Mo")
    link = e.api.with_token(e.treasurer.post(f"/players/{kit}/link")["token"])
    nights = link.get(f"/players/{kit}/season")["standing"]["nights"]
    assert [night["score"] for night in nights if night["status"] == "counted"] == [62, 58, 55, 54, 51, 50]
    assert [night["score"] for night in nights if night["status"] == "dropped"] == [47, 41]

    def standing(**rules):
        if rules:
            e.director.post(f"/seasons/{e.season}/changes", {"reason": "The committee's choice", "rules": rules})
        rows = {row["player"]: (row["place"], row["score"]) for row in e.api.items("/standings", season=e.season)}
        return rows[kit], rows[mo]

    assert standing() == ((1, 330), (2, 312))
    assert standing(total="average") == ((2, 55), (1, 62.4))
    assert standing(minimum_nights=6) == ((1, 55), (None, 62.4))


def an_error_is_reported(e):
    winners = e.ids("Ned Olga")
    e.director.post(f"{e.members.path}/corrections", {"reason": "Wrong columns", "changes": [{"swap": winners}]})
    assert e.published() == e.version_1
    e.director.post(f"{e.path}/publications", {"note": "First and second were the wrong way round"})
    page, cash = e.published(), e.api.balances("cash")
    assert page["version"] == 2
    assert {change["player"] for change in page["changes"] if change["part"] == "table"} == set(winners)
    assert e.published(version=1)["tables"] == e.version_1["tables"]
    assert [cash[player] for player in winners] == [-600, 600]
    for kept in (e.early_checkpoint, e.version_1["checkpoint"], e.receipt):
        assert e.api.post("/proofs/check", {"text": kept}, 200)["ok"]


def a_rebuild_from_nothing_gives_the_same_replies(e):
    tables = [table["id"] for table in e.api.items(f"{e.path}/tables")]
    paths = [
        *("/settings", "/players", "/nights", "/standings", "/ledger/balances", "/ledger/entries", "/keys", "/audit"),
        *(f"/standings?night={e.night}", f"/standings?season={e.season}", f"/published/{e.night}"),
        *(f"{e.path}/{part}" for part in ("check-ins", "tables", "seatings", "counts", "prizes", "report", "chips")),
        *(f"/tables/{table}/replay" for table in tables),
        *(f"/disputes/{dispute['id']}" for dispute in e.api.items("/disputes")),
        *(f"/players/{player}/statement" for player in e.id.values()),
    ]
    before = {path: e.api.send("GET", path, 200) for path in paths}
    for rows in PROJECTIONS.values():
        sql(e.api.installation, f"DELETE FROM {rows.table.name}")
    assert (e.api.items("/players"), e.api.get("/audit")["ok"]) == ([], False)
    rebuild(operator_of(e.api.installation, e.api.club))
    assert {path: e.api.send("GET", path, 200) for path in paths} == before


def the_audit_finds_no_error(e):
    report = e.treasurer.get("/audit")
    # The count was off in chips and in cash, Mo bought twice in a minute, and the prizes changed after the closing.
    warnings = ["after_closing", "count_difference", "count_difference", "likely_duplicate"]
    assert (report["ok"], sorted(finding["check"] for finding in report["findings"])) == (True, warnings)


MOMENTS = (
    ("12:00", the_club_has_a_season_behind_it),
    ("18:40", the_night_opens),
    ("18:45", the_treasurer_counts_the_float),
    ("18:50", a_queue_at_the_door),
    ("19:10", twenty_three_does_not_divide),
    ("19:15", chips_are_bought_some_on_credit),
    ("19:23", the_first_bridge_result),
    ("19:35", a_late_arrival),
    ("19:48", hand_one_was_wrong),
    ("19:55", two_players_were_in_each_others_seats),
    ("20:05", the_wifi_drops),
    ("20:15", a_rubber_ends_at_the_table_of_five),
    ("20:35", a_revoke_is_alleged),
    ("21:00", tea),
    ("21:10", a_rebuy),
    ("21:15", the_scorers_phone_dies),
    ("21:30", two_players_leave),
    ("21:45", lotto_to_finish),
    ("22:10", time_is_up),
    ("22:15", the_count_is_off),
    ("22:25", the_results_go_up),
    ("22:30", the_treasurer_closes),
    ("22:32", where_am_i_in_the_season),
    ("34:00", an_error_is_reported),  # ten the next morning
    ("34:10", a_rebuild_from_nothing_gives_the_same_replies),
    ("34:20", the_audit_finds_no_error),
)
