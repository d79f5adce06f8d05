"""Bodies that a busy club would accept, for the routes whose fields must agree in ways that chance seldom finds."""


def sound_body(club, path, table):
    """Give a body for the route at `path`, or None if it needs no help."""
    why, seated, absent = {"reason": "A slip"}, club.seated.get(table, club.made.players), club.absent
    bodies = {
        "/check-ins": {"player": absent[0], "fee": "exempt"},
        "/charges": {"players": absent[:1], "amount": 500},
        "/entrants": {"entrants": [absent[1:]]},
        "/receipts": {"entry": club.issue},
        "/correction": {"amount": 60, **why},
        "/corrections": {"changes": [{"chip_value": 2}], **why},
        "/rulings": {"kind": "fine", "player": seated[0], "amount": 2, **why},
        "/accounts": {"text": "I saw it otherwise"},
        "/stakes/settlement": {"way": "directly"},
        "/duplicate/pairs": {"pair": "5", "players": absent},
        "/duplicate/penalties": {"pair": "1", "amount": 10, **why},
        "/duplicate/penalty-withdrawals": {"penalty": club.penalty, **why},
        "/duplicate/movement": {"pairs": 8, "boards": 14},
        "/movement/absences": {"pair": "6", "rounds": [2]},
        "/movement/averages": {"round": 2, "table": 1, **why},
        "/movement/changes": {"last_round": 4},
        "/movement/mends": {"round": 2, "table": 2, "turned": True, **why},
        "/results/moves": {"board": 1, "ns": "1", "ew": "2", "turned": True, **why},
        "/publication-withdrawals": {"version": 1, "note": "Too early"},
        "/{template_id}/changes": {"name": "Monday picket"},
        "/{statement_id}/lines": {"date": "2026-03-01", "amount": 700, "text": "Interest"},
        "/swaps": {"players": club.idle[1:3]},
    }
    return next((body for ending, body in bodies.items() if path.endswith(ending)), None)
