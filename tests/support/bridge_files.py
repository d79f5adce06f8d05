"""One made-up board in each notation. Every player holds a whole suit, so North wins every trick in spades."""

import datetime

from service.usecases.files.checking import check_file

RANKS = "AKQJT98765432"
DEAL = f"N:{RANKS}... .{RANKS}.. ..{RANKS}. ...{RANKS}"
PBN = f"""[Event "Tuesday"]
[Date "2026.03.14"]
[Board "2"]
[West "Di"]
[North "Ann"]
[East "Bob"]
[South "Cy"]
[Dealer "E"]
[Vulnerable "NS"]
[Deal "{DEAL}"]
[Declarer "N"]
[Contract "4SX"]
[Result "13"]
[Auction "E"]
Pass Pass Pass 4S
X Pass Pass Pass
[Play "E"]
HA DA CA S2
HK DK CK SA
*
"""
LIN = (
    f"pn|Cy,Di,Ann,Bob|st||md|4D{RANKS},C{RANKS},S{RANKS},|ah|Board 2|sv|n|"
    "mb|p|mb|p|mb|p|mb|4S|mb|d|mb|p|mb|p|mb|p|pc|HA|pc|DA|pc|CA|pc|S2|pg||pc|SA|pc|HK|pc|DK|pc|CK|mc|13|pg||"
)
# 240 for the tricks, 500 for game, 50 for the insult, and three overtricks at 200.
RESULT = {
    "board": 2,
    "dealer": "E",
    "vulnerable": "NS",
    "deal": DEAL,
    "contract": "4SX",
    "declarer": "N",
    "tricks": 13,
    "score_ns": 1390,
}
HAND_RECORD = f'[Board "1"]\n[Deal "{DEAL}"]\n[Contract ""]\n'
# A prepared board is kept from view only while its night is still to come.
TOMORROW = (datetime.datetime.now(datetime.UTC) + datetime.timedelta(days=1)).date().isoformat()
COLUMNS = "PairId_NS\\2R;PairId_EW\\2R;Contract;Declarer;Result;Score_NS;Score_EW;MP_NS"


def verdicts(text):
    return list(check_file(text.encode() if isinstance(text, str) else text))


def settled(verdict):
    return {field: verdict[field] for field in RESULT}


def score_table(board, *rows, columns=COLUMNS, more=""):
    return f'[Date "2026.03.14"]\n[Board "{board}"]\n{more}[ScoreTable "{columns}"]\n' + "\n".join(rows) + "\n\n"
