from tests.support.access import as_scorer
from tests.support.corrections import bridge_table
from tests.support.records import act


def test_the_desk_learns_of_refused_cards_and_lets_the_table_go_on(club, desk):
    table = bridge_table(club)
    club.act(table.id, act("deal", table.north, hands={table.east: [f"{rank}H" for rank in "AKQJT98765432"]}))
    club.act(table.id, act("contract", contract="3NT", declarer=table.north))
    phone = as_scorer(club, table.id)
    desk.open(f"/{club.club}/nights/{table.night}")

    for card in ("2S", "3S", "4S"):
        phone.post(f"{table.path}/actions", act("play", table.east, card=card), status=422)

    desk.shows("Table 1 needs the director.").shows("did not fit the recorded hands: 3")
    desk.must_be_usable("nights.night", "refused-cards").tap("Let the table go on")
    phone.act(table.id, act("play", table.east, card="AH"))
