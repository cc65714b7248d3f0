"""Turns a terminal's input into Textual's events, within what the app can take.

Textual's own parser types out any sequence that is slow, unknown or next to another, and keeps a
paste of any size. Here it is only ever given one whole sequence.
"""

import codecs
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from time import monotonic

from textual import events
from textual._keyboard_protocol import MODIFIER_FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.message import Message

from tui.terminal.sequences import ESCAPE, Pasted, Piece, Sequence, Splitter, Typed

MOST_TYPED_AT_ONCE = 32_000
_TYPED_A_SECOND = 4000
_LONGEST_KNOWN_SEQUENCE = 32
_URXVT_MOUSE = re.compile(r"\x1b\[(\d+);(\d+);(\d+)M")
# The kitty protocol, xterm's modifyOtherKeys and the keypad.
_MAY_HOLD_TEXT = re.compile(r"\x1b(\[[\d;:]+u|\[27;\d+;\d+~|O.)")
# Other terminals send the same for these with shift as without.
_UNSHIFTED = {"enter": "\r", "backspace": "\x7f", "space": " ", "escape": ESCAPE}


def install(on_refusal: Callable[[], None]) -> None:
    """Make Textual's driver read through KeyParser."""
    if sys.platform == "win32":
        from textual.drivers import win32 as driver
    else:
        from textual.drivers import linux_driver as driver

        # Textual decodes strictly, so a Latin-1 key or an old-style mouse report would end it.
        decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="surrogateescape")
        vars(driver)["getincrementaldecoder"] = lambda encoding: decoder
    vars(driver)["XTermParser"] = lambda debug: KeyParser(on_refusal)


class KeyParser:
    """What the driver needs of a parser: `feed` for each read, and `tick` between reads."""

    def __init__(self, on_refusal: Callable[[], None]) -> None:
        self._on_refusal = on_refusal
        self._splitter, self._textual = Splitter(), XTermParser()
        self._allowance, self._allowed_at = float(MOST_TYPED_AT_ONCE), monotonic()
        self._follows_return = False
        self._button = 0

    def feed(self, text: str) -> Iterator[Message]:
        return self._events(self._splitter.feed(text, monotonic())) if text else iter(())

    def tick(self) -> Iterator[Message]:
        return self._events(self._splitter.expire(monotonic()))

    def _events(self, pieces: Iterable[Piece]) -> Iterator[Message]:
        messages: list[Message] = []
        arrival = events.Event().time
        for piece in pieces:
            match piece:
                case Pasted(None):
                    self._on_refusal()
                case Pasted(str(text)):
                    messages.append(events.Paste(text))
                case Typed(text) if self._allows(len(text)):
                    if keys := self._lines(text):  # To Textual, no text is the end of input.
                        messages += self._textual.feed(keys)
                case Sequence(text) if self._allows(1):
                    messages += self._sequence(text)
        for message in messages:
            message.time = arrival  # The editor tells a paste from typing by the gaps.
            yield message

    def _allows(self, keys: int) -> bool:
        """Some terminals send a paste as keys, and each key is work that would queue for ever."""
        now = monotonic()
        refill = (now - self._allowed_at) * _TYPED_A_SECOND
        self._allowance, self._allowed_at = min(self._allowance + refill, MOST_TYPED_AT_ONCE), now
        if keys > self._allowance:
            self._on_refusal()
            self._allowance = 0
            return False
        self._allowance -= keys
        return True

    def _lines(self, text: str) -> str:
        """A line of a paste that is sent as keys may end in LF or CRLF. Each is one enter."""
        rest = text.removeprefix("\n") if self._follows_return else text
        self._follows_return = text.endswith("\r")
        return rest.replace("\r\n", "\r").replace("\n", "\r")

    def _sequence(self, sequence: str) -> Iterator[Message]:
        if sequence == ESCAPE:
            yield events.Key("escape", ESCAPE)
            return
        for message in self._parse(self._in_sgr_form(sequence)):
            if not isinstance(message, events.Key):
                yield message
            elif not _MAY_HOLD_TEXT.fullmatch(sequence):
                if not message.is_printable:  # Textual reads an unknown key's number as a letter.
                    yield message
            elif (key := message.key.removeprefix("shift+")) in _UNSHIFTED:
                yield events.Key(key, _UNSHIFTED[key])
            elif message.key not in MODIFIER_FUNCTIONAL_KEYS:
                yield message

    def _parse(self, sequence: str) -> list[Message]:
        if len(sequence) > _LONGEST_KNOWN_SEQUENCE:
            return []
        try:
            messages = list(self._textual.feed(sequence))
            if self._textual._awaiting.timeout is None:
                return messages
        except (ValueError, OverflowError):  # A number that is no character.
            pass
        # It did not know the sequence, and is waiting for more. It keeps the window's size.
        super(XTermParser, self._textual).__init__()
        return []

    def _in_sgr_form(self, sequence: str) -> str:
        """Textual asks for three forms of mouse report, but reads only the newest."""
        if len(sequence) > _LONGEST_KNOWN_SEQUENCE:
            return sequence
        if sequence.startswith("\x1b[M"):
            code, x, y = (ord(character) % 256 - 32 for character in sequence[3:])
        elif found := _URXVT_MOUSE.fullmatch(sequence):
            code, x, y = int(found[1]) - 32, int(found[2]), int(found[3])
        else:
            return sequence
        if code & 0b1100011 == 3:  # A release, which does not say of which button.
            return f"\x1b[<{self._button};{x};{y}m"
        self._button = code & 3
        return f"\x1b[<{code};{x};{y}M"
