import itertools
import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import fsrs
import pytest

from classroom.learner.record import Record
from classroom.practice.memory import Mastery, Memory
from coursekit.course.concepts import concepts

DAY = 86_400
START = datetime(2027, 3, 1, tzinfo=UTC).timestamp()
AUC = concepts()["auc"]


def restored(home, script):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.db")) as database:
        database.executescript(script)
    return Record(home)


def dump_of(version):
    return Path(__file__).with_name(f"format_{version}.sql").read_text()


def answer(record, day, correct, card="auc", mode="practice"):
    record.add_review(card, 1, mode, correct, START + day * DAY)


def on_day(record, day):
    return Memory(record, START + day * DAY)


def due(memory):
    return [card.id for card in memory.due]


def test_right_answers_days_apart_bring_mastery_and_time_wears_it_down(learner):
    record, day, seen = learner.record, 0, []
    assert on_day(record, 0).mastery(AUC) is Mastery.NEW
    for _ in range(3):
        answer(record, day, True)
        memory = on_day(record, day)
        seen.append((memory.mastery(AUC), memory.wait(AUC).days))
        day += memory.wait(AUC).days
        assert (due(on_day(record, day - 0.01)), due(on_day(record, day))) == ([], ["auc"])
    assert seen == [(Mastery.FAMILIAR, 2), (Mastery.FAMILIAR, 11), (Mastery.MASTERED, 46)]
    assert on_day(record, day).mastery(AUC) is Mastery.FAMILIAR
    assert on_day(record, 1000).mastery(AUC) is Mastery.LEARNING


def test_the_schedule_is_that_of_fsrs(learner):
    scheduler = fsrs.Scheduler(learning_steps=[], relearning_steps=[], enable_fuzzing=False)
    card = fsrs.Card(card_id=1)
    for day, correct in [(0, False), (1, True), (4, True), (20, False), (22, True), (23, True)]:
        answer(learner.record, day, correct)
        at = datetime.fromtimestamp(START + day * DAY, UTC)
        card, _ = scheduler.review_card(card, fsrs.Rating(3 if correct else 1), at)
        expected = card.due - at if correct else timedelta(0)
        assert on_day(learner.record, day).wait(AUC) == expected


def test_cramming_brings_no_mastery(learner):
    for minute in range(30):
        answer(learner.record, minute / 1440, True)
    assert on_day(learner.record, 0.5).mastery(AUC) is Mastery.FAMILIAR


@pytest.mark.parametrize("hours", [[23.9], [24], [20], [12], [2], [12, 36], [23, 25]], ids=str)
def test_practice_every_day_brings_mastery_at_whatever_hour(learner, hours):
    day, mastered_on = 0, None
    for gap in itertools.cycle(hours):
        answer(learner.record, day, True)
        if on_day(learner.record, day).mastery(AUC) is Mastery.MASTERED:
            mastered_on = day
        if mastered_on or day > 14:
            break
        day += gap / 24
    assert 4 < mastered_on <= 14


@pytest.mark.parametrize("first_hour", [0, 11, 22])
def test_a_long_session_counts_as_one_day_even_across_midnight(learner, first_hour):
    for minute in range(0, 600, 5):
        answer(learner.record, first_hour / 24 + minute / 1440, True)
    assert on_day(learner.record, first_hour / 24 + 0.42).wait(AUC).days <= 2


def test_misses_in_a_row_on_one_day_are_one_lapse(learner):
    for card, misses in (("auc", 1), ("odds", 8)):
        answer(learner.record, 0, True, card)
        for minute in range(misses):
            answer(learner.record, 9 + minute / 1440, False, card)
        answer(learner.record, 12, True, card)
    memory = on_day(learner.record, 12)
    assert memory.wait(AUC) == memory.wait(concepts()["odds"]) > timedelta(days=1)


def test_a_miss_in_the_placement_is_not_queued(learner):
    answer(learner.record, 0, False, "auc", "placement")
    answer(learner.record, 0, True, "odds", "placement")
    assert due(on_day(learner.record, 30)) == ["odds"]


def test_format_1_feeds_the_queue_and_migrates_whole(home):
    def rows():
        with closing(sqlite3.connect(home / "progress.db")) as database:
            return {line for line in database.iterdump() if line.startswith("INSERT")}

    record = restored(home, dump_of(1))
    before = rows()
    assert due(on_day(record, 0)) == ["odds-table", "roc/lower"]
    answer(record, 0, True, "roc/lower", "review")
    (added,) = rows() - before
    assert rows() > before
    assert added.endswith("('roc/lower',1,'review',1,'2027-03-01 00:00:00');")
    assert due(on_day(Record(home), 0)) == ["odds-table"]


def test_format_2_opens_whole(home):
    record = restored(home, dump_of(2))
    memory = on_day(record, 0)
    assert (record.trouble, record.done(), record.step("roc")) == (None, {"odds-ratio"}, "pairs")
    assert due(memory) == ["odds-table", "precision"]
    assert (memory.mastery(AUC), memory.wait(AUC).days) == (Mastery.MASTERED, 31)


def test_the_order_of_rows_and_their_repeats_change_nothing(tmp_path):
    dice = random.Random(0)
    cards = ["auc", "odds", "roc/lower"]
    rows = [(dice.randrange(40), dice.random() < 0.8, dice.choice(cards)) for _ in range(40)]
    outcomes = []
    for name, events in (("a", sorted(rows)), ("b", dice.sample(rows * 2, 80))):
        record = Record(tmp_path / name)
        for event in events:
            answer(record, *event)
        memory = on_day(record, 41)
        outcomes.append((due(memory), memory.wait(AUC), memory.shortest_wait))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(
    "row",
    [
        "reviews VALUES ('no-such-drill', 1, 'practice', 0, '2027-02-01 00:00:00')",
        "reviews VALUES ('roc/gone', 1, 'review', 0, '2027-02-01 00:00:00')",
        "reviews VALUES (x'ff00', 'x', 'other', 'no', '2027-02-01 00:00:00')",
        "reviews VALUES ('auc', 1, 'practice', 0, '9999-12-31 23:59:59')",
        "reviews VALUES ('auc', 1, 'practice', 0, '0000-01-01 00:00:00')",
        "reviews VALUES ('auc', 1, 'practice', 0, 'yesterday')",
        "responses VALUES ('gone', 'lower', 0, 0, NULL, '2027-02-01 00:00:00')",
        "responses VALUES ('roc', 'scores', 0, 0, NULL, '2027-02-01 00:00:00')",
        "attempts VALUES ('gone', 'failed', '[\"tie-wins\"]', '2027-02-01 00:00:00')",
        "attempts VALUES ('auc', 'failed', '[not json', '2027-02-01 00:00:00')",
    ],
)
def test_a_row_that_cannot_be_used_is_passed_over(home, row):
    memory = on_day(restored(home, f"{dump_of(2)} INSERT INTO {row};"), 0)
    assert due(memory) == ["odds-table", "precision"]
    assert memory.mastery(AUC) is Mastery.MASTERED
