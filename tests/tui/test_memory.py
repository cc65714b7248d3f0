import gc
import weakref

from textual.widgets.text_area import SyntaxAwareDocument

from coursekit.course.contents import course
from tui.widgets.page import Page


async def test_nothing_of_a_closed_exercise_or_map_is_kept(start):
    async with start("roc-lab") as session:
        session.app.open(None)
        await session.expect("Course map")
        map_screen = weakref.ref(session.screen)
        session.app.open(course()["gaussian-nb"])
        await session.expect("class GaussianNB")
        editor, title = session.screen.editor, session.screen.query(Page).first()
        parts = [weakref.ref(part) for part in (editor, editor.document, title._styles_cache)]
        del editor, title
        for item in ("intro", "losses"):
            session.app.open(course()[item])
            await session.expect(course()[item].title)

        def all_are_freed():  # The event loop holds on to a stopped timer until it is due.
            gc.collect()
            return all(part() is None for part in (*parts, map_screen))

        await session.until(all_are_freed)


async def test_an_editor_keeps_only_its_present_document(start):
    def documents():
        gc.collect()
        return {id(each) for each in gc.get_objects() if type(each) is SyntaxAwareDocument}

    before = documents()
    async with start("gaussian-nb") as session:
        assert documents() - before <= {id(session.screen.editor.document)}
