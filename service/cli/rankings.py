"""A file's ranking, for people."""

from service.cli.output import print_line
from service.usecases.duplicate.explaining import explain_differences
from service.usecases.duplicate.replies import FilePair, MatchScores, SessionRanking

SHOWN_DIFFERENCES = 20


def print_ranking(ranking: SessionRanking | MatchScores) -> None:
    if "matches" in ranking:
        _print_matches(ranking)
        return
    _print_pairs(ranking["pairs"])
    print_line(" ".join(ranking["explanation"]))
    _print_differences(ranking)
    for warning in ranking["warnings"]:
        print_line(warning)


def _print_matches(scores: MatchScores) -> None:
    for match in scores["matches"]:
        home, visitors = match["home"] or "Home", match["visitors"] or "Visitors"
        print_line(f"{home} {match['home_imps']}, {visitors} {match['visitors_imps']}")
        for board in match["boards"]:
            print_line(
                "  board {board:>3}: open {open_room:>5}, closed {closed_room:>5}, {imps:+} IMPs".format_map(board)
            )


def _print_pairs(pairs: list[FilePair]) -> None:
    width = max((len(pair["pair"]) for pair in pairs), default=0)
    for field in dict.fromkeys(pair["field"] for pair in pairs):
        print_line(f"Place  {'Pair':<{width}}     Total  Boards  {field or ''}".rstrip())
        for pair in (pair for pair in pairs if pair["field"] == field):
            share = "" if pair["percentage"] is None else f"{pair['percentage']:6.2f}%  "
            if pair["factored"] not in (None, pair["total"]):
                share = f"factored {pair['factored']:.2f}  "
            figures = f"{pair['place']:>5}  {pair['pair']:<{max(4, width)}}  {pair['total']:8.2f}  {pair['boards']:>6}"
            print_line(f"{figures}  {share}{pair['names'] or ''}".rstrip())


def _print_differences(ranking: SessionRanking) -> None:
    pairs, awards = ranking["pair_differences"], ranking["differences"]
    if pairs or awards:
        print_line(f"The file's own figures differ for {len(pairs)} of its pairs and {len(awards)} of its results:")
    for difference in explain_differences(pairs[:SHOWN_DIFFERENCES], awards[:SHOWN_DIFFERENCES]):
        print_line(f"  {difference.render()}")
    if max(len(pairs), len(awards)) > SHOWN_DIFFERENCES:
        print_line("  --json lists them all.")
