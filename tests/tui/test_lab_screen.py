async def test_the_roc_lab_opens_on_the_worked_example_with_the_threshold_in_hand(start):
    async with start("roc-lab") as session:
        for figure in ("AUC 0.872", "TN 192", "FP 15", "FN 37", "TP 56", "Precision 0.789"):
            assert figure in session.words
        before = session.text
        await session.press("shift+left", "shift+left")
        for figure in ("AUC 0.872", "0.30", "TN 156", "FP 51", "FN 20", "TP 73", "Recall 0.785"):
            assert figure in session.words
        for mark in ("◆", "TN│FP", "FN│TP"):
            assert session.text.index(mark) != before.index(mark)
        await session.press("r")
        assert session.text == before


async def test_meeting_every_challenge_finishes_the_lab(start, learner):
    async with start("roc-lab") as session:
        await session.press(*["shift+left"] * 3)
        await session.expect("Solved 1/3")
        await session.press("enter", "r", "up", "end")
        await session.expect("Solved 2/3")
        assert "roc-lab" not in learner.done()
        await session.press("enter", "up", "home")
        await session.expect("Solved 3/3")
        assert "roc-lab" in learner.done()


async def test_the_mouse_sets_sliders_choices_and_the_probe(start):
    async with start("gaussian-nb-lab") as session:
        settings = session.screen.state.settings
        await session.pilot.click("#plots", offset=(6, 1))
        await session.until(lambda: settings["x1"] < -2 and settings["x2"] > 1)
        await session.pilot.click("#controls", offset=(28, 0))
        await session.until(lambda: settings["x1"] > 1.5)
        await session.click_on("two clouds")
        await session.expect("iris flowers")


async def test_a_change_of_language_keeps_the_controls(start):
    async with start("roc-lab") as session:
        await session.press("shift+left", "shift+left", "ctrl+l")
        assert "VN 156" in session.words
        assert "Curva ROC" in session.words
