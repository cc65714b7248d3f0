from rich.text import Text
from textual.app import App

from tui.widgets.choice_list import ChoiceList, Row
from tui.widgets.text_field import TextField


class Showing(App):
    def __init__(self, widget):
        super().__init__()
        self.widget = widget

    def compose(self):
        yield self.widget


def list_of(names, chosen):
    def rows():
        return [Row(Text(name), lambda name=name: chosen.append(name), key=name) for name in names]

    return ChoiceList(rows)


async def test_a_long_list_shows_whatever_is_selected_or_scrolled_to():
    chosen = []
    choices = list_of([f"row {n}" for n in range(500)], chosen)
    async with Showing(choices).run_test(size=(40, 10)) as pilot:
        choices.select(300)
        await pilot.pause()
        assert choices.render_line(9).text.strip() == "› row 300"
        choices.scroll_lines(-100)
        await pilot.pause()
        assert [choices.render_line(y).text.strip() for y in (0, 9)] == ["row 191", "row 200"]
        await pilot.click(offset=(4, 2))
        assert chosen == ["row 193"]


async def test_the_selection_follows_its_row_and_survives_its_loss():
    names, chosen = ["a", "b", "c"], []
    choices = list_of(names, chosen)
    async with Showing(choices).run_test():
        choices.select(1)
        for names[:] in (["c", "a", "b"], ["c", "a"], []):
            choices.redraw()
            choices.choose()
        assert chosen == ["b", "a"]


async def test_a_field_reports_edits_but_not_text_that_it_is_given():
    edits = []
    field = TextField(edits.append, 10)
    async with Showing(field).run_test() as pilot:
        field.show("new")
        await pilot.press("s")
        assert edits == ["news"]
