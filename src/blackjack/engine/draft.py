"""The working copy on which one command is carried out."""

from msgspec.structs import replace

from blackjack.engine.cards import Draw
from blackjack.engine.clock import Clock
from blackjack.engine.events import Event
from blackjack.engine.member import Member
from blackjack.engine.table import Table


class Draft:
    """Collects changes and events. The table that it started from is never touched."""

    __slots__ = ("clock", "draw", "events", "table")

    def __init__(self, table: Table, clock: Clock, draw: Draw) -> None:
        self.table = table
        self.clock = clock
        self.draw = draw
        self.events: list[Event] = []

    def change(self, **fields: object) -> None:
        self.table = replace(self.table, **fields)

    def change_member(self, player: str, **fields: object) -> Member:
        member = replace(self.table.members[player], **fields)
        self.change(members={**self.table.members, player: member})
        return member
