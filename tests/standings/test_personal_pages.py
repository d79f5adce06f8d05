from io import BytesIO

import pytest

from tests.support.access import as_player
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.pages import Reader

pytestmark = on_sqlite


@pytest.fixture
def stranger(api):
    return Reader(api, kind=None)


def own_page(api, player):
    pages = Reader(api, kind=None)
    pages.html(f"/me/{as_player(api, player).token}")
    return pages


def receipt(pages, **subject):
    return pages.client.post("/riverside/me/receipt", data={"csrf": pages.csrf, **subject})


def test_a_link_becomes_a_pass_and_leaves_the_address(api, busy, stranger):
    reply = stranger.client.get(f"/riverside/me/{as_player(api, busy.players[3]).token}")
    assert reply.location == "/riverside/me"
    shown = stranger.read("/me")
    assert "Your place 1 of 5" in shown
    assert (shown.count("Counts"), shown.count("Dropped ")) == (2, 1)
    assert "Shif-shof-shum: You won Against <b>&=1+1, Ann, Bob, Cy." in shown
    assert "Sign in" in stranger.read("/books")


def test_only_a_live_personal_link_is_a_pass(api, busy, stranger):
    replaced = as_player(api, busy.players[0]).token
    as_player(api, busy.players[0])
    for token in (replaced, api.token, "nonsense"):
        assert "no longer works" in stranger.read(f"/me/{token}", 401)
    assert "Open your personal link" in Reader(api).read("/me", 401)


def test_a_player_sees_their_own_money_and_nobody_else(api, busy):
    bob = own_page(api, busy.players[1])
    shown = bob.read("/me/statement")
    assert "You owe the club €10.00 Chips 97" in shown
    assert "Ann" not in shown
    assert receipt(bob, entry=busy.buy_ins[0]).status_code == 404
    with bob.client.get("/riverside/me/statement.xlsx") as reply:
        assert reply.data.startswith(b"PK")


def test_a_receipt_says_what_it_proves_and_names_nobody_to_a_stranger(api, busy, stranger):
    bob = own_page(api, busy.players[1])
    text = receipt(bob, entry=busy.buy_ins[1]).text
    shown = stranger.send("/check", note=text.replace("\n", "\r\n"))
    assert "This receipt is genuine" in shown
    assert "+100 chips" in shown
    assert "−€10.00" in shown
    assert "Bob" not in shown
    assert "made out to you" in bob.send("/check", note=text)
    assert "made out to Bob" in Reader(api).send("/check", note=text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_receipt_is_checked_as_a_file(api, busy, stranger, encoding):
    text = receipt(own_page(api, busy.players[3]), table=busy.table).text
    assert "Place 1 of 5" in stranger.send("/check", file=(BytesIO(text.encode(encoding)), "receipt.txt"))


def test_a_checkpoint_comes_by_its_qr_code(api, busy, stranger):
    note = api.get("/checkpoint").decode()
    assert "This checkpoint is genuine" in stranger.read("/check", note=note)
    origin, size, rest = note.split("\n", 2)
    assert "has been altered" in stranger.read("/check", note=f"{origin}\n{int(size) - 1}\n{rest}")
    other = Api.for_new_club(api.installation, "hilltop", api.app).get("/checkpoint").decode()
    assert "does not match the club’s record" in stranger.read("/check", note=other)


def test_what_is_no_proof_is_refused_on_the_form(api, stranger):
    back = "/check?note=x"
    assert "Choose a file, or paste its text." in stranger.send("/check", 422, back=back, form="check")
    assert "Check it" in stranger.send("/check", 422, back=back, file=(BytesIO(b"\x89PNG\x00\xff"), "photo.png"))
    stranger.send("/check", 413, back="/check", file=(BytesIO(b"x" * 200_000), "big.txt"))
