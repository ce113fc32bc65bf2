"""Getting into rooms: creating one, finding one by its code, taking a seat."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from blackjack.engine.commands import Join
from blackjack.engine.table import ROOM_SEATS, Table
from blackjack.player.profile import Profile
from blackjack.player.text import NAME_LENGTH, Flaw
from blackjack.service.decide import decide
from blackjack.service.host import Host
from blackjack.service.limits import GUESS_SECONDS, Allowance
from blackjack.service.players import Players
from blackjack.service.refused import Refused, accepted_text, store_failures_refused
from blackjack.service.tables import Tables
from blackjack.speech.codes import ROOM_DIGITS, read_code
from blackjack.speech.refusals import Problem
from blackjack.store.database import Conflict, Damaged
from blackjack.store.record import Record

_NAME_PROBLEMS = {
    Flaw.EMPTY: Problem.NAME_EMPTY,
    Flaw.TOO_LONG: Problem.NAME_TOO_LONG,
    Flaw.HIDDEN_CHARACTERS: Problem.NAME_HIDDEN_CHARACTERS,
}


class Room(NamedTuple):
    code: str
    inside: bool
    others: list[str]
    seats: int


def random_code(digits: int) -> str:
    return f"{secrets.randbelow(10**digits):0{digits}}"


class Lobby:
    def __init__(self, host: Host, tables: Tables, players: Players) -> None:
        self._host = host
        self._tables = tables
        self._players = players
        self._guesses = Allowance(host.options.limits.wrong_codes, GUESS_SECONDS)
        self._new_rooms = Allowance(host.options.limits.new_rooms, 3600)

    async def create(self, profile: Profile, name: str, seats: int, address: str) -> str:
        name = accepted_text(name, NAME_LENGTH, _NAME_PROBLEMS)
        if seats not in ROOM_SEATS:
            raise Refused(Problem.SEATS_INVALID)
        if not self._new_rooms.spend(address):
            raise Refused(Problem.TOO_MANY_ROOMS)
        host = self._host
        await self._remember(profile, name, address)
        with store_failures_refused():
            while True:
                empty, clock = Record(Table(random_code(ROOM_DIGITS), seats)), host.clock()
                join = Join(profile.id, name)
                room, events = decide(empty, join, None, frozenset(), clock, host.shoe(empty))
                with suppress(Conflict):  # The code is in use.
                    await host.store.tables.save(empty, room, events, clock.now)
                    return room.table.id

    async def find(self, profile: Profile, typed: str, address: str) -> Room:
        """Once an address has guessed too often, only its players' own rooms are found."""
        code = read_code(typed)
        if code is None:
            raise Refused(Problem.CODE_INVALID)
        with store_failures_refused():
            record = await self._host.store.tables.load(code)
        known = record is not None and profile.id in record.table.members
        if not known and not self._guesses.has(address):
            raise Refused(Problem.TOO_MANY_GUESSES)
        if record is None:
            self._guesses.spend(address)
            raise Refused(Problem.ROOM_UNKNOWN)
        return _room(record.table, profile.id)

    async def join(
        self, profile: Profile, name: str, typed: str, address: str, *, watch: bool = False
    ) -> str:
        name = accepted_text(name, NAME_LENGTH, _NAME_PROBLEMS)
        room = await self.find(profile, typed, address)
        await self._remember(profile, name, address)
        with store_failures_refused():
            async with self._tables.using(room.code) as live:
                await live.run(Join(profile.id, name, watch))
        return room.code

    async def rooms_of(self, player: str) -> list[Room]:
        tables, rooms = self._host.store.tables, []
        with store_failures_refused():
            for table_id in await tables.of_player(player, inside=True):
                with suppress(Damaged):
                    record = await tables.load(table_id)
                    if record and record.table.is_room:
                        rooms.append(_room(record.table, player))
        return rooms

    async def _remember(self, profile: Profile, name: str, address: str) -> None:
        await self._players.change(profile.id, address, lambda stored: replace(stored, name=name))


def _room(table: Table, player: str) -> Room:
    others = [m.name for m in table.seated if m.is_inside and m.id != player]
    return Room(table.id, table.has(player), others, table.seats)
