"""A lesson's steps in one language, with any that it lacks taken from another."""

from dataclasses import replace
from functools import cache

from coursekit.authoring.markup import Step, read_steps
from coursekit.course.folder import Folder, Page
from coursekit.course.source import CourseError
from coursekit.i18n import SOURCE_LANGUAGE, _


@cache
def steps_of(folder: Folder, code: str) -> list[Step]:
    """Every language has the same IDs in the same order, because the record refers to them."""
    fullest = max(map(steps_in, folder.pages(SOURCE_LANGUAGE)), key=len)
    if not fullest:
        raise folder.page(code).error(_("The lesson has no steps. Begin one with ## and a title."))
    found: dict[str, Step] = {}
    for page in folder.pages(code):
        found = _matched(steps_in(page), fullest) | found
    return [found[step.id] for step in fullest]


@cache
def steps_in(page: Page) -> list[Step]:
    title = page.value("title")
    steps = read_steps(
        page.body, page.path, page.body_line, title if isinstance(title, str) else ""
    )
    seen = set()
    for step in steps:
        if step.id in seen:
            message = _("Two steps have the ID “{id}”. End one title with {{#another-id}}.")
            raise CourseError(page.path, step.line, message.format(id=step.id))
        seen.add(step.id)
    return steps


def _matched(steps: list[Step], fullest: list[Step]) -> dict[str, Step]:
    """A whole translation with no IDs written has other IDs, so it is matched by position."""
    by_id = {step.id: step for step in steps}
    if len(steps) == len(fullest) and by_id.keys() != {step.id for step in fullest}:
        return {
            model.id: replace(step, id=model.id) for step, model in zip(steps, fullest, strict=True)
        }
    return by_id
