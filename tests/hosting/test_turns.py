import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event, Thread

import pytest

from service.hosting.turns import Turns


def test_quick_requests_never_overlap():
    turns, inside = Turns(longest_seconds=60), []

    def request(number):
        with turns.taking():
            inside.append(number)
            time.sleep(0.001)
            company = inside.copy()
            inside.remove(number)
        return company

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(request, range(100))) == [[number] for number in range(100)]


def test_slow_requests_go_on_side_by_side():
    turns, all_inside = Turns(longest_seconds=0.01), Barrier(4)

    def request(_number):
        with turns.taking():
            return all_inside.wait(timeout=60)

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(request, range(4))) == [0, 1, 2, 3]


def test_a_failed_request_gives_up_its_turn():
    turns = Turns(longest_seconds=3600)
    with pytest.raises(KeyError), turns.taking():
        raise KeyError

    def request():
        with turns.taking():
            served.set()

    # In a thread of its own, so that a turn that is kept fails the test and does not hang it.
    served = Event()
    Thread(target=request, daemon=True).start()

    assert served.wait(60)


def test_urgent_requests_go_first_but_never_twice_running():
    turns, served = Turns(longest_seconds=60), []

    def request(name):
        with turns.taking(is_urgent=name.startswith("write")):
            served.append(name)

    with ThreadPoolExecutor(5) as threads, turns.taking():
        for queued, name in enumerate(["read 1", "read 2", "read 3", "write 1", "write 2"], 1):
            threads.submit(request, name)
            while sum(map(len, turns._waiting.values())) < queued:
                time.sleep(0.001)

    assert served == ["write 1", "read 1", "write 2", "read 2", "read 3"]
