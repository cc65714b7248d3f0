from classroom.learner.home import answer_path
from tests.support.answers import answer
from tests.support.terminal import Terminal, wait_until

CORRECT = answer("odds-ratio", "with_math")


def test_watch_grades_each_save_however_the_editor_makes_it(home, learner):
    path = answer_path(home, "odds-ratio")
    with Terminal("watch", size=(200, 60)) as terminal:
        terminal.expect("Watching")
        path.write_text(CORRECT.replace("beta * delta", "beta"))
        terminal.expect("odds ratio for one unit")
        path.rename(path.with_suffix(".bak"))
        path.with_suffix(".new").write_text(CORRECT)
        path.with_suffix(".new").rename(path)
        terminal.expect("Correct:")
        terminal.child.sendintr()
        wait_until(lambda: not terminal.child.isalive())
        assert terminal.child.exitstatus == 0
    learner.record.refresh()
    assert learner.done() == {"odds-ratio"}


def test_watch_one_file_begins_with_a_verdict(tmp_path):
    (tmp_path / "mine.py").write_text("def odds_ratio(:")
    with Terminal("watch", "odds-ratio", "mine.py", cwd=tmp_path) as terminal:
        terminal.expect("SyntaxError")
