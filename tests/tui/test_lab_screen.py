async def test_the_roc_lab_opens_on_the_worked_example_with_the_threshold_in_hand(start):
    async with start("roc-lab") as session:
        await session.press("a")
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
        await session.press("enter", "r", "end")
        await session.expect("Solved 2/3")
        assert "roc-lab" not in learner.done()
        await session.press("enter", "home")
        await session.expect("Solved 3/3")
        assert "roc-lab" in learner.done()


async def test_the_mouse_sets_sliders_choices_and_the_probe(start):
    async with start("gaussian-nb-lab") as session:
        await session.press("a")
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


async def test_a_lab_reveals_what_each_challenge_needs_and_all_on_request(start):
    async with start("threshold-lab") as session:
        assert "Cost" not in session.text
        await session.press("a", "up", "right")
        await session.until(lambda: session.screen.state.settings["cost_fn"] == 2)
        await session.press("a")
        await session.until(lambda: "Cost" not in session.text)
        assert session.screen.state.settings["cost_fn"] == 1
        await session.press("c")
        await session.expect("› Data")
        await session.press("c", "c")
        await session.expect("Challenge 1/3")
        assert "Cost of FN" in session.text


async def test_hints_come_one_at_a_time_and_end_with_a_solution(start):
    async with start("roc-lab") as session:
        await session.press("f2")
        assert "Hint 1/2 The share that you catch" in session.words
        await session.press("left")
        await session.expect("At 0.49 the model catches")
        await session.press("f2")
        assert "Hint 1/2" in session.words
        await session.press("f2", "left")
        await session.expect("Threshold 0.20.")
        await session.press("f2")
        assert "Hint" not in session.text


async def test_a_lab_with_only_a_text_box_can_still_go_on(start):
    async with start("text-lab") as session:
        assert "Variant" not in session.text
        await session.press("ctrl+o")
        await session.expect("Challenge 2/3")
        assert "Variant" in session.text
