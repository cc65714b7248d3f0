"""What learners need to be told in order to join. The server prints it, and the board shows it."""

import contextlib
import ipaddress
import socket
from dataclasses import asdict, dataclass, field
from typing import Self

import psutil

from classroom.workshop.room import Room, read_fields, write_json
from coursekit.i18n import _


@dataclass(frozen=True)
class JoinDetails:
    hosts: list[str] = field(default_factory=list)
    port: int = 0
    code: str = ""
    fingerprint: str = ""

    @classmethod
    def of(cls, room: Room) -> Self:
        return read_fields(room.folder / "opening.json", cls())

    def post(self, room: Room) -> None:
        path = room.folder / "opening.json"
        with contextlib.suppress(OSError):
            path.unlink(missing_ok=True)  # On a full disk, none is better than the last one.
            write_json(path, asdict(self), durably=False)

    def lines(self, *more: tuple[str, str]) -> list[str]:
        rows = [
            *((_("Join"), f"ssh -p {self.port} {_('NAME')}@{host}") for host in self.hosts),
            (_("Room code"), self.code),
            (_("Host key"), self.fingerprint),
            *more,
        ]
        width = max(len(label) for label, _text in rows) + 1
        return [f"  {label + ':':{width}} {text}" for label, text in rows]


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(host).is_loopback


def hosts_at(address: str) -> list[str]:
    """What to type after the @. For "every address", those that other machines can reach."""
    listening = ipaddress.ip_address(address)
    if not listening.is_unspecified:
        return [address]
    family = socket.AF_INET if listening.version == 4 else socket.AF_INET6
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    own = [
        found.address
        for name, addresses in psutil.net_if_addrs().items()
        for found in addresses
        if name in up and found.family == family
    ]
    return [host for host in own if not is_loopback(host)] or own
