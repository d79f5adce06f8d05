"""Doing many chores at once in a seeded order, and keeping a diary of them.

A chore is a generator. A bare `yield` lets other chores go first, and `yield condition` also waits until it holds.
"""

from collections import Counter


class Diary:
    def __init__(self):
        self.lines, self.reached = [], Counter()

    def note(self, kind, *details):
        self.reached[kind] += 1
        self.lines.append(" | ".join(map(str, (kind, *details))))


class Chores:
    def __init__(self, random):
        self.random, self.waiting, self.dealt = random, {}, Counter()

    def add(self, chore):
        self.waiting[chore] = None
        return chore

    def are_done(self, chores):
        return not any(chore in self.waiting for chore in chores)

    def rarest_first(self, kinds):
        """Order kinds of slip by how often they were dealt, so that a short run reaches them all."""
        return sorted(kinds, key=lambda kind: (self.dealt[kind], self.random.random()))

    def deal(self, *kinds):
        kind = self.rarest_first(kinds)[0]
        self.dealt[kind] += 1
        return kind

    def run(self):
        while self.waiting:
            shuffled = self.random.sample(list(self.waiting), len(self.waiting))
            chore = next((one for one in shuffled if self.waiting[one] is None or self.waiting[one]()), None)
            assert chore, f"These chores wait for one another: {shuffled}"
            try:
                self.waiting[chore] = next(chore)
            except StopIteration:
                del self.waiting[chore]
