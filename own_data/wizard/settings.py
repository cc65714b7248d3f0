"""What the wizard needs of a learner's record."""

from typing import Protocol


class Settings(Protocol):
    def setting(self, key: str) -> str | None: ...

    def set_setting(self, key: str, value: str) -> None: ...

    def finish(self, item: str) -> None: ...
