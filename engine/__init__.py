"""The mathematics of the course. Every formula lives here, once.

The names in `engine.api` are loaded on first use, so that importing this package loads no numpy.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from engine import datasets` asks here first, and needs only that one module.
        if not find_spec(f"engine.{name}") and name in __dir__():
            return getattr(import_module("engine.api"), name)
        raise AttributeError(f"module 'engine' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), "__all__", *import_module("engine.api").__all__]
