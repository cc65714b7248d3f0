"""Where a learner's work is kept."""

import os
from pathlib import Path

import platformdirs

WORK_FOLDERS = ("answers", "examples")


def home_folder() -> Path:
    chosen = os.environ.get("CLASIFICA_HOME") or platformdirs.user_data_dir("clasifica")
    return Path(chosen).expanduser().absolute()


def answer_path(home: Path, exercise_id: str) -> Path:
    return home / "answers" / f"{exercise_id.replace('-', '_')}.py"


def example_path(home: Path, lesson_id: str, step_id: str) -> Path:
    return home / "examples" / f"{lesson_id}_{step_id}.py".replace("-", "_")


def record_path(home: Path) -> Path:
    return home / "progress.db"


def log_error(home: Path) -> Path:
    """Write down the exception that is being handled. Raises OSError."""
    import traceback

    log = home / "error.log"
    log.write_text(traceback.format_exc(), "utf-8", errors="replace")
    return log
