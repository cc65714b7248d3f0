"""The course in use: its lessons, labs and exercises, in order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from coursekit.course.folder import Content, Folder
from coursekit.course.manifest import Kind as Kind
from coursekit.course.manifest import Manifest, available, current_course, per_course, resolve
from coursekit.course.source import CourseError, blaming, line_of
from coursekit.i18n import LANGUAGES, _, language

# The course map does without numpy, and `check` without the markup.
if TYPE_CHECKING:
    from coursekit.authoring.charts import Panel
    from coursekit.authoring.labs import Interactive, Lab
    from coursekit.authoring.markup import Block, Step

OWN_DATA = "capstone"
"""The one lab with no `lab.py`: it opens the other labs on the learner's own data."""


@dataclass(frozen=True, eq=False)
class Lesson(Content):
    number: int
    """Its place among the course's lessons, or 0 if it is not one of them."""
    is_primer: bool = False
    """A primer has no number. It and its exercises are optional, and lie off the path."""
    _blocks: "dict[tuple[Step, str], list[Block]]" = field(
        default_factory=dict, init=False, repr=False
    )
    _values: dict[str, float] = field(default_factory=dict, init=False, repr=False)

    @property
    def numeral(self) -> str:
        return str(self.number or "")

    @property
    def numbered_title(self) -> str:
        return f"{self.numeral} {self.title}".lstrip()

    @property
    def steps(self) -> "list[Step]":
        return self._steps_in(language())

    def _steps_in(self, code: str) -> "list[Step]":
        from coursekit.course.steps import steps_of

        return steps_of(self.folder, code)

    def position_of(self, step_id: str | None) -> int:
        """An unknown step gives the first."""
        return next((n for n, step in enumerate(self.steps) if step.id == step_id), 0)

    def text(self, step: "Step") -> str:
        """The step's Markdown, with its figures computed."""
        from coursekit.authoring.markup import FIGURE, fill_figures

        wanted = {found[1] for found in FIGURE.finditer(step.source)}
        return fill_figures(step.source, lambda: self._values_for(wanted))

    def read(self, step: "Step") -> "list[Block]":
        """Raises CourseError."""
        from coursekit.authoring.markup import MarkupError, Picture, read_blocks

        try:
            blocks = list(read_blocks(self.text(step)))
        except MarkupError as error:
            raise CourseError(step.path, step.line + error.lines_before, str(error)) from None
        if not self.folder.is_built_in:  # Ours are tested, and need not be made twice.
            for block in blocks:
                if isinstance(block, Picture):
                    self._try_picture(step, block.name)
        return blocks

    def _try_picture(self, step: "Step", name: str) -> None:
        has_figures = "figures.py" in self.folder.files
        if not has_figures or name not in self.folder.attribute("figures", "PICTURES"):
            message = _("figures.py gives no “{name}”.").format(name=name)
            raise CourseError(
                step.path, step.line - 1 + line_of(step.source, "plot", name), message
            )
        self.picture(name)

    def blocks(self, step: "Step") -> "list[Block]":
        """A broken step shows what is wrong, so that the learner can go on to the next."""
        if (key := (step, language())) not in self._blocks:  # A screen asks many times a key.
            try:
                self._blocks[key] = self.read(step)
            except CourseError as error:
                from coursekit.authoring.markup import Output

                self._blocks[key] = [Output(error.for_learners(width=70))]
        return self._blocks[key]

    def example(self, step: "Step") -> dict[str, str]:
        """The step's code in each language, or nothing if it has none."""
        from coursekit.authoring.markup import Code

        position = self.position_of(step.id)
        return {
            code: block.source + "\n"
            for code in LANGUAGES
            for block in self.blocks(self._steps_in(code)[position])
            if isinstance(block, Code)
        }

    def picture(self, name: str) -> "Panel | Interactive":
        with blaming(self.folder.path / "figures.py"):
            picture: Panel | Interactive = self.folder.attribute("figures", "PICTURES")[name]()
        return picture

    def make_lab(self) -> "Lab":
        with blaming(self.folder.path / "lab.py"):
            lab: Lab = self.folder.attribute("lab", "LAB")()
        return lab

    def _values_for(self, wanted: set[str]) -> Mapping[str, float]:
        """Some take long, so `values()` is run only as far as is needed."""
        with blaming(self.folder.path / "figures.py"):
            if not self.folder.is_built_in:  # A failure has to show in every step that it breaks.
                return self._all_values
            while not wanted <= self._values.keys() and (pair := next(self._later_values, None)):
                self._values[pair[0]] = pair[1]
        return self._values

    @cached_property
    def _later_values(self) -> Iterator[tuple[str, float]]:
        values = self.folder.attribute("figures", "values")()
        return iter(values.items() if isinstance(values, Mapping) else values)

    @cached_property
    def _all_values(self) -> Mapping[str, float]:
        return dict(self.folder.attribute("figures", "values")())


class NoLesson(Lesson):
    """Heads the labs and exercises that come before a course's first lesson."""

    @property
    def title(self) -> str:
        return current_course().title

    @property
    def steps(self) -> "list[Step]":
        return []


@dataclass(frozen=True, eq=False)
class Item:
    id: str
    kind: Kind
    folder: Folder
    lesson: Lesson
    """Itself, the primer that it belongs to, or else the last lesson listed before it."""

    @property
    def is_optional(self) -> bool:
        return self.lesson.is_primer

    @property
    def name(self) -> str:
        """Its ID as course.toml has it, and as it is typed."""
        return self.id.rpartition(".")[2]

    @property
    def title(self) -> str:
        lab_title = self.folder.get("lab.title", str, "") if self.kind is Kind.LAB else ""
        return lab_title or self.folder.get("title", str)

    @property
    def summary(self) -> str:
        return self.folder.get("lab.summary" if self.kind is Kind.LAB else "summary", str, "")

    def make_lab(self) -> "Lab":
        """A lab may be listed far from the lesson in whose folder it is."""
        return replace(self.lesson, folder=self.folder).make_lab()


@per_course
def course() -> dict[str, Item]:
    """Every item by ID: those of the path in their order, and then each primer's."""
    manifest, items = current_course(), {}
    optional = {item.id: item for item in _primer_items(manifest)}
    if len(optional) == len(manifest.listed):  # With nothing else to take, they are the path.
        optional = {}
    lesson: Lesson = NoLesson(Folder(manifest.root, ""), 0)
    for entry in manifest.listed:
        if entry.id in optional:
            continue
        if entry.kind is Kind.LESSON:
            lesson = Lesson(entry.folder, lesson.number + 1)
        items[entry.id] = Item(entry.id, entry.kind, entry.folder, lesson)
    return items | optional


def _primer_items(manifest: Manifest) -> Iterator[Item]:
    for primer in manifest.listed:
        if primer.primer_exercises is None:
            continue
        lesson = Lesson(primer.folder, 0, is_primer=True)
        exercises = {resolve(primer.folder, name) for name in primer.primer_exercises}
        yield Item(primer.id, primer.kind, primer.folder, lesson)
        for entry in manifest.listed:
            is_its_lab = entry.kind is Kind.LAB and entry.folder is primer.folder
            if is_its_lab or (entry.kind is Kind.EXERCISE and entry.id in exercises):
                yield Item(entry.id, entry.kind, entry.folder, lesson)


@per_course
def main_path() -> dict[str, Item]:
    """What there is to finish: every item but the primers and their exercises."""
    return {id: item for id, item in course().items() if not item.is_optional}


def primer_items() -> list[Item]:
    return [item for item in course().values() if item.is_optional]


@per_course
def available_items() -> dict[str, Item]:
    """The course's items, and those that it leaves out. A link can still open one of those."""
    return {
        entry.id: course().get(entry.id)
        or Item(entry.id, entry.kind, entry.folder, Lesson(entry.folder, 0))
        for entry in available()
    }


def find_item(typed: str) -> Item | None:
    """By its name or its whole ID."""
    return course().get(current_course().id_of(typed)) or course().get(typed)


def item_after(item: Item) -> Item | None:
    """The next on the path."""
    items = list(main_path().values())
    return next(iter(items[items.index(item) + 1 :]), None) if item in items else None


def has_step(address: str) -> bool:
    """Whether `lesson/step`, or a lesson's ID alone, leads anywhere."""
    lesson_id, _slash, step_id = address.partition("/")
    item = available_items().get(lesson_id)
    if not item or item.kind is not Kind.LESSON:
        return False
    try:
        return any(step_id in ("", step.id) for step in item.lesson.steps) and bool(item.title)
    except CourseError:  # A lesson that is left out has not been read before.
        return False


def find_step(address: str) -> tuple[Item, int]:
    """The lesson and the position of the step that `lesson/step` names."""
    lesson_id, _slash, step_id = address.partition("/")
    item = available_items()[lesson_id]
    return item, item.lesson.position_of(step_id)
