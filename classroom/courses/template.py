"""The small course that `clasifica new` writes."""

import re
import secrets
from pathlib import Path

from coursekit.course.manifest import LONGEST_ID, as_id
from coursekit.course.source import in_language

_TEMPLATES = Path(__file__).with_name("templates")


def write_course(folder: Path) -> list[Path]:
    """In the interface's language. Returns the files, relative to the folder."""
    template = in_language({path.name: path for path in _TEMPLATES.glob("[a-z]*")})
    # Many people will call theirs `course`, and the ID is what keeps their learners' work apart.
    name = "-".join(re.findall(r"\w+", as_id(folder.name)))[: LONGEST_ID - 5] or "course"
    course_id, written = f"{name}-{secrets.token_hex(2)}", []
    for source in sorted(template.rglob("*.in")):
        written.append(source.relative_to(template).with_suffix(""))
        (target := folder / written[-1]).parent.mkdir(parents=True, exist_ok=True)
        target.write_text(source.read_text("utf-8").replace("$ID", course_id), "utf-8")
    return written
