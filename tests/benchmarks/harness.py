"""What every benchmark shares: a row of the table, and a fair way to time two rivals."""

import statistics
import time
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    peer: str
    ours: float
    theirs: float
    unit: str  # "ms", "s" or "MB": less is better
    target: float  # the least that theirs / ours may be; 1 / 1.5 reads "at most 1.5 times"

    @property
    def met(self):
        return self.theirs / self.ours >= self.target


def race(*rivals, rounds=5, clock=time.perf_counter):
    """Median seconds of each function. They take turns, so a busy moment hits all alike."""
    seconds = [[] for _ in rivals]
    for _ in range(rounds):
        for times, rival in zip(seconds, rivals, strict=True):
            start = clock()
            rival()
            times.append(clock() - start)
    return [statistics.median(times) for times in seconds]
