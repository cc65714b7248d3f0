"""A room of 30, then of 100, with the server and every client on this machine."""

import asyncio
import contextlib
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.responses import END_OF_FILE
from benchmarks.ssh_client import Client
from benchmarks.timing import Row, ms
from coursekit.course.contents import course
from tests.support.answers import answer
from tests.support.room import ServedRoom
from tests.support.terminal import CTRL_R, F5

_ACTIVE_SECONDS = 20
_CHECK_EVERY_SECONDS = 10
_RELOAD_SECONDS = 2
_LOOPERS = 3
# Slips in `gaussian-nb`: a known one, two at once, one that nobody foresaw, and one that raises.
_SLIPS = [
    ("rows.var(", "rows.std("),
    ("rows.var(axis=0)", "rows.std(axis=0, ddof=1)"),
    ("np.log(self.prior)", "1.37 * np.log(self.prior)"),
    ("sum(axis=2)", "sum(axis=1)"),
]


class _Learner:
    def __init__(self, client: Client, number: int) -> None:
        self.client, self.dice = client, random.Random(number)
        slips = [_SLIPS[number % len(_SLIPS)]] if number % 3 == 2 else []
        self.source = answer("gaussian-nb", "vectorised", *slips)
        # A failing verdict ends in "Looking closer…", and moves the cursor to the fault.
        self.verdict, self.key = ("clos", END_OF_FILE + "Z") if slips else ("Correct", "Z")


def rows(home: Path) -> Iterator[Row]:
    for seats in (30, 100):
        with ServedRoom(home / f"room-{seats}") as room:
            yield from asyncio.run(_measure(room, seats))


async def _measure(room: ServedRoom, seats: int) -> list[Row]:
    start = time.perf_counter()
    clients, joins = [], []
    for number in range(seats):
        clients.append(Client(room, f"learner{number}"))
        joins.append(asyncio.create_task(clients[-1].join()))
        await asyncio.sleep(0)
    await asyncio.gather(*joins)
    joined = time.perf_counter() - start
    learners = list(map(_Learner, clients, range(seats)))
    await asyncio.gather(*map(_settle_in, learners))
    calm = await _work(learners, [])
    memory = _megabytes(room) / seats
    await _load(clients[:_LOOPERS], "while True:\n    pass\n")
    crowded = await _work(learners[_LOOPERS:], clients[:_LOOPERS])
    lesson = course()["naive-bayes"].lesson
    await _load(clients, next(filter(None, map(lesson.example, lesson.steps)))["en"])
    examples = await asyncio.gather(*(client.press(F5, "finished") for client in clients))
    for client in clients:
        client.close()
    return [
        Row(f"{seats} seats: all join at once, and the last sees a screen", f"{joined:.1f} s"),
        Row(f"{seats} seats: PSS a seat, with the server and the grader", f"{memory:.0f} MB"),
        Row(f"{seats} seats: key and verdict, p95, a third of the answers wrong", calm),
        Row(f"{seats} seats: the same, beside {_LOOPERS} endless loops", crowded),
        Row(f"{seats} seats: all run a scikit-learn example at once", f"{max(examples):.1f} s"),
    ]


async def _settle_in(learner: _Learner) -> None:
    """Past a lab, so that its memory counts, to a first verdict."""
    client = learner.client
    client.answer_path.parent.mkdir(exist_ok=True)
    client.answer_path.write_text(learner.source)
    await client.press("\r", "Start")
    await client.open("roc-lab", "Challenge")
    await client.open("gaussian-nb", "^r")
    await client.press(CTRL_R, learner.verdict)


async def _load(clients: list[Client], source: str) -> None:
    for client in clients:
        client.answer_path.write_text(source)
    await asyncio.sleep(_RELOAD_SECONDS)


async def _work(workers: list[_Learner], loopers: list[Client]) -> str:
    keys, verdicts = list[float](), list[float]()
    await asyncio.gather(*(each.client.press(END_OF_FILE + "\r#", "#") for each in workers))
    end = time.monotonic() + _ACTIVE_SECONDS

    async def type_and_check(learner: _Learner) -> None:
        client, dice = learner.client, learner.dice
        next_check = time.monotonic() + dice.uniform(1, _CHECK_EVERY_SECONDS)
        while time.monotonic() < end:
            await asyncio.sleep(dice.uniform(0.2, 0.8))
            if time.monotonic() < next_check:
                keys.append(await client.press(learner.key, "Z"))
            else:
                next_check += _CHECK_EVERY_SECONDS
                verdicts.append(await client.press(CTRL_R, learner.verdict))

    async def loop_for_ever(client: Client) -> None:
        while time.monotonic() < end:
            await client.press(CTRL_R)
            await asyncio.sleep(4)  # Just short of the time limit.

    await asyncio.gather(*map(loop_for_ever, loopers), *map(type_and_check, workers))
    return ", ".join(ms(statistics.quantiles(times, n=20)[-1]) for times in (keys, verdicts))


def _megabytes(room: ServedRoom) -> float:
    """All but the scikit-learn helper, which a room has once."""
    total = 0
    for process in (room.process, *room.process.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            if "scientific" not in process.cmdline():
                total += process.memory_full_info().pss
    return total / (1 << 20)
