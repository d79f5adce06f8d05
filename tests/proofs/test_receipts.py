import json
from base64 import b64decode

import pytest

from events.refusal import Refusal
from service.usecases.access.tokens import add_token, issue_personal_link
from service.usecases.context import operator_of
from service.usecases.proofs.offline import check_receipt
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.processes import cardnight, cardnight_json, environment
from tests.support.shif import played, seated


def receipt(api, player, status=201, **subject):
    return api.post(f"/players/{player}/receipts", subject, status).get("receipt")


def pay(api, table, player, amount):
    entry = {"night": table.night, "kind": "payment", "player": player, "amount": amount}
    return api.post("/ledger/entries", entry)["position"]


def test_a_result_is_checked_offline_and_discloses_no_card_and_no_other_player(api, tmp_path):
    table = played(api)
    *others, di, ed = table.players
    text = receipt(api, di, table=table.id)
    (tmp_path / "won").write_text(text, encoding="utf-8")
    (tmp_path / "key").write_bytes(api.get("/key"))
    checked = cardnight_json(
        "check-receipt", tmp_path / "won", "--key", tmp_path / "key", env=environment(tmp_path / "absent")
    )
    assert checked["statement"] == {
        "player": di,
        "table": table.id,
        "date": "2026-03-14",
        "game": "shif-shof-shum",
        "place": 1,
        "table_size": 5,
        "chips": api.balances()[di],
        "points": 0,
    }
    disclosed = b64decode(text.splitlines()[1].removeprefix("extra ")).decode()
    assert json.loads(disclosed)["data"].keys() == {"statement", "key"}
    assert not any(other in disclosed for other in (*others, ed))
    assert receipt(api, di, table=table.id) == text
    assert api.get("/audit")["ok"]


def test_a_payment_is_for_its_player_and_the_treasurer_alone(api):
    table = seated(api)
    ann, bob = table.players[:2]
    position, club = pay(api, table, ann, 500), operator_of(api.installation, api.club)
    as_ann, as_bob = (api.with_token(issue_personal_link(club, player)) for player in (ann, bob))
    stated = check_receipt(receipt(as_ann, ann, entry=position).encode())["statement"]
    assert (stated["kind"], stated["amounts"], stated["reversed"]) == ("payment", {"cash": 500}, False)
    receipt(as_bob, ann, 403, entry=position)
    receipt(as_bob, bob, 404, entry=position)
    receipt(api.with_token(add_token(club, "Floor", ["director"])["token"]), ann, 403, entry=position)
    receipt(api, ann, 404, table=table.id)
    receipt(api, ann, 404, entry=10**9)
    receipt(api, ann, 422)


def test_no_changed_byte_passes_and_neither_does_another_key(api):
    table = played(api)
    whole, key = receipt(api, table.players[0], table=table.id).encode(), api.get("/key")
    assert check_receipt(whole, key)["key_trusted"]
    for at in range(len(whole) - 1):
        for content in (whole[:at], whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :]):
            with pytest.raises(Refusal):
                check_receipt(content)
    with pytest.raises(Refusal, match="not signed by"):
        check_receipt(whole, Api.for_new_club(api.installation, "other").get("/key"))


def test_a_page_checks_pasted_text_against_the_log_even_after_a_new_key(api):
    table = played(api)
    text, checkpoint = receipt(api, table.players[3], table=table.id), api.get("/checkpoint").decode()
    api.post("/keys")
    assert api.post("/proofs/check", {"text": text.replace("\n", "\r\n")}, 200)["statement"]["place"] == 1
    assert api.post("/proofs/check", {"text": checkpoint.strip()}, 200)["ok"]
    elsewhere = Api.for_new_club(api.installation, "other").post("/proofs/check", {"text": text}, 200)
    assert (elsewhere["ok"], elsewhere["statement"]) == (False, None)
    api.post("/proofs/check", {"text": "hello"}, 422)


@on_sqlite
def test_the_commands_hand_over_files_that_check(api, tmp_path):
    table, club = played(api), ("--club", api.club)
    cardnight("receipt", table.players[3], "--table", table.id, *club, "-o", tmp_path / "won")
    assert "place 1 of 5" in cardnight("check-receipt", tmp_path / "won").stdout
    assert cardnight("checkpoint", *club).stdout == api.get("/checkpoint").decode()
    assert cardnight_json("rotate-key", *club)["key"] == api.get("/key").decode()
