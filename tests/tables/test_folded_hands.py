from tests.support.corrections import signed_in
from tests.support.databases import on_sqlite

FOLDED = ["candle", "spyglass", "pestle", "quill", "grey-ship", "merry-sailor"]
OTHERS = ["palace", "throne", "castle", "crown", "scroll", "book"]


@on_sqlite
def test_previews_cannot_be_used_to_guess_a_folded_hand(api):
    ann, bob = api.players("Ann", "Bob")
    table = api.table(api.night(), "picket", [ann, bob])
    api.act(
        table,
        {"type": "deal", "by": bob, "hands": {ann: FOLDED}},
        *({"type": "bet", "by": player, "chips": 2} for player in (ann, bob)),
        *({"type": "call", "by": player} for player in (ann, bob)),
        {"type": "fold", "by": ann},
    )

    def guess(caller, cards, status):
        changes = [{"step": 5, "with": {"type": "show", "by": ann, "cards": cards}}]
        return caller.post(f"/tables/{table}/corrections", {"changes": changes}, status, preview="true")

    director = signed_in(api, "director")
    assert guess(director, FOLDED, 200)["chips"] == guess(director, OTHERS, 200)["chips"] == {bob: -4}
    assert guess(api, OTHERS, 422)["rule"] == "card_not_held"
