"""A table as it is kept: the game, and what the service must remember beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from blackjack.engine.events import Event, Said
from blackjack.engine.table import Table


class Record(Struct, frozen=True):
    table: Table
    version: int = 0
    """0 until first stored. It is also the number of the latest events."""
    presses: dict[str, tuple[str, ...]] = {}
    """The ids of each player's last few presses."""
    contacts: frozenset[tuple[str, str]] = frozenset()
    """Each (player, server) with a visible client."""
    deadline: float | None = None
    arranged: tuple[str, int] | None = None
    """Which list of arranged cards is being drawn, and how many of them are gone."""
    told: int = 0
    talked: int = 0
    """How many batches of game events and of talk there have been, each kept in its own ring."""


class Batch(NamedTuple):
    """All that one command set off."""

    number: int
    events: tuple[Event, ...]


def part(events: Sequence[Event]) -> tuple[list[Event], list[Event]]:
    """The game's events, and the talk, which must never push those out of memory."""
    talk: list[Event] = [event for event in events if isinstance(event, Said)]
    return [event for event in events if not isinstance(event, Said)], talk
