"""Actions over HTTP from 8 clients, against a minimal Flask app on the same server with the same writes."""

import asyncio
import sys
import time
from statistics import median

from service.usecases.access.table_passes import table_pass
from tests.benchmarks.client import connected
from tests.benchmarks.measuring import Figure, against_peer, in_turns, median_ratio, percentile
from tests.benchmarks.workload import mixed_records, new_club, open_tables, side_by_side
from tests.support.processes import environment, free_port, running_server, serving

CLIENTS, TABLES, TURNS = 8, 40, 10


def run(bench):
    (our_folder, *ours), (their_folder, *theirs) = (prepared(bench, TABLES) for _ in range(2))
    with serving(our_folder) as cardnight, _serving_minimal(their_folder) as minimal:
        turns = in_turns(TURNS, ours=_clients(cardnight.port, *ours), peers=_clients(minimal.port, *theirs))
    (our_rates, our_tails), (their_rates, their_tails) = (zip(*found, strict=True) for found in turns.values())
    yield against_peer("HTTP actions, to a minimal app's rate", our_rates, their_rates, least=0.75)
    detail = f"{median(our_tails) * 1000:.1f} ms against {median(their_tails) * 1000:.1f} ms"
    yield Figure("Their p99, to the minimal app's", median_ratio(our_tails, their_tails), "x", most=1.5, detail=detail)


def prepared(bench, tables):
    """A data folder with open tables, the entries that each is to make, and each one's pass."""
    with bench.new_installation() as installation:
        club, members = new_club(installation)
        entries = open_tables(club, mixed_records(members, tables))
        passes = {first.table: table_pass(club, first.table)["secret"] for first, *_ in entries}
        return installation.folder, entries, passes


def _clients(port, tables, passes):
    """A contender that returns its rate and its p99."""
    queues = [side_by_side(tables[client::CLIENTS], at_once=5) for client in range(CLIENTS)]
    share = min(map(len, queues)) // TURNS

    async def client(entries):
        async with connected(port) as connection:
            return [await connection.record(entry, passes[entry.table]) for entry in entries]

    async def all_clients(turn):
        started = time.perf_counter()
        done = await asyncio.gather(*(client(queue[turn * share : (turn + 1) * share]) for queue in queues))
        statuses, waits = zip(*(reply for replies in done for reply in replies), strict=True)
        assert set(statuses) == {201}, set(statuses)
        return len(waits) / (time.perf_counter() - started), percentile(waits, 0.99)

    return lambda turn: asyncio.run(all_clients(turn))


def _serving_minimal(folder):
    port = free_port()
    command = [sys.executable, "-m", "tests.benchmarks.minimal_app", str(port)]
    return running_server(command, port, env=environment(folder))
