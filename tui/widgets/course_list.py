"""The map's list: a row for each item of the course, laid out by `Contents`."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip

from coursekit.course.contents import Item, course
from tui.widgets.choice_list import ChoiceList, Row
from tui.widgets.contents import Contents


class CourseList(ChoiceList):
    def __init__(
        self,
        selected: Item | None,
        lay_out: Callable[[Size], Contents],
        open_item: Callable[[Item], object],
        on_move: Callable[[int], object],
        *,
        id: str,
    ) -> None:
        self._items = list(course().values())
        rows = [Row(Text(), partial(open_item, item)) for item in self._items]
        super().__init__(lambda: rows, id=id, on_move=on_move, on_click=self._open_or_unfold)
        self._lay_out = lay_out
        self._position = self._items.index(selected) if selected else 0
        self._targets: list[tuple[Region, Item]] = []

    @property
    def selected(self) -> Item:
        return self._items[self.position]

    def select_item(self, item: Item) -> None:
        self.select(self._items.index(item))

    def move_pages(self, by: int) -> None:
        """A page of this list is a lesson."""
        lessons = list(dict.fromkeys(item.lesson for item in self._items))
        lesson = lessons[min(max(lessons.index(self.selected.lesson) + by, 0), len(lessons) - 1)]
        self.select_item(next(item for item in self._items if item.lesson is lesson))

    def _open_or_unfold(self, position: int) -> None:
        is_optional = self.selected.is_optional
        shown = {item for _region, item in self._targets if item.is_optional == is_optional}
        self.select(position)
        if all(item in shown for item in self._items if item.lesson is self.selected.lesson):
            self.choose()

    def _position_at(self, x: int, y: int) -> int | None:
        for region, item in self._targets:
            if region.contains(x, y):
                return self._items.index(item)
        return None

    def _reveal_selected(self) -> None:
        for region, item in self._targets:
            if item is self.selected:
                self.reveal(max(region.y - 1, 0), region.y)

    def _draw_rows(self, size: Size) -> list[Strip]:
        contents = self._lay_out(size)
        self._targets = contents.targets
        return contents.lines
