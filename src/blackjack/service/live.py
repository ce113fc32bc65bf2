"""A table that this process has open: its commands, one at a time, and its listeners.

The way of a command is decide, store, publish, under the table's lock. The store's
compare-and-swap is the only arbiter between processes: the loser reads what it missed, tells
its listeners that, and decides again. Presence needs no commands of its own. Every write
carries who is visible here now, so a write that failed is made good by the next one.
"""

import asyncio
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Protocol

from blackjack.engine.commands import Action, Command
from blackjack.engine.events import Event, Settled
from blackjack.engine.table import Table
from blackjack.player.profile import Profile
from blackjack.protocol.view import View
from blackjack.service.coach import moves_of_round
from blackjack.service.decide import decide
from blackjack.service.host import Host
from blackjack.service.players import Players
from blackjack.service.refused import Refused
from blackjack.service.views import Scene
from blackjack.speech.listener import Listener
from blackjack.speech.refusals import Problem
from blackjack.speech.voice import Voice
from blackjack.store.database import Conflict, Damaged, Unavailable, Unsettled
from blackjack.store.record import Batch, Record, part
from blackjack.store.tables import EVENTS_KEPT, TALK_KEPT

_SETTLING_PAUSES = (0.0, 0.2, 0.5, 1.0)


class Listening(Protocol):
    player: str
    visible: bool

    def tell(self, batch: Batch, reply_to: str | None) -> None: ...

    def overhear(self, talk: Batch, reply_to: str | None) -> None: ...

    def start_over(self) -> None: ...


class LiveTable:
    def __init__(self, host: Host, players: Players, blank: Table) -> None:
        self._host = host
        self._players = players
        self.record = Record(blank)
        self.recent: deque[Batch] = deque(maxlen=EVENTS_KEPT)
        self.talk: deque[Batch] = deque(maxlen=TALK_KEPT)
        self._scenes: dict[Voice, Scene] = {}
        self.lock = asyncio.Lock()
        self.listeners: list[Listening] = []
        self.users = 0
        self._doubtful = False

    @property
    def table(self) -> Table:
        return self.record.table

    @property
    def owes_write(self) -> bool:
        """Whether the store is out of step with what this process knows."""
        return self._doubtful or self._contacts(()) != self.record.contacts

    async def run(
        self,
        command: Command | None = None,
        *,
        asker: Listening | None = None,
        press_id: str | None = None,
        dead_servers: Collection[str] = (),
    ) -> bool:
        """Carry out a command, or raise Refused. False if its press had been made already."""
        host, conflicted = self._host, False
        async with self.lock:
            if self._doubtful:
                await self._catch_up()
            while not self._was_made(command, press_id):
                before, clock = self.record, host.clock()
                if not before.version and before.table.is_room:
                    raise Refused(Problem.ROOM_UNKNOWN)
                contacts = self._contacts(dead_servers)
                after, events = decide(
                    before, command, press_id, contacts, clock, host.shoe(before)
                )
                if after is before:
                    return not press_id
                profiles = await self._progress(events, fresh=conflicted)
                try:
                    await host.store.tables.save(before, after, events, clock.now, profiles)
                except Conflict:
                    conflicted = True
                    await self._catch_up()
                    continue
                except Unsettled:
                    await self._settle(asker, press_id, after.version)
                    if self._was_made(command, press_id):
                        return True
                    raise Unavailable("The commit did not happen") from None
                self.record = after
                for profile in profiles:
                    self._players.spread(profile)
                if events:
                    self._publish(Batch(after.version, tuple(events)), asker, press_id)
                return bool(events) or not press_id
            return False

    async def refresh(self, unless_at: int | None = None) -> None:
        """Read, and tell, whatever another process has written."""
        async with self.lock:
            if unless_at is None or self.record.version < unless_at:
                await self._catch_up()

    def view(self, listener: Listener) -> View:
        scene = self._scenes.get(listener.voice)
        if scene is None:
            scene = self._scenes[listener.voice] = Scene(listener.voice)
        return scene.view(listener)

    def newest_first(self) -> Iterator[Sequence[Event]]:
        return (batch.events for batch in reversed(self.recent))

    async def _progress(self, events: Sequence[Event], *, fresh: bool) -> list[Profile]:
        """A round counts in its players' progress in the same write that ends it."""
        round_ = next((event for event in events if isinstance(event, Settled)), None)
        if round_ is None:
            return []
        load, profiles = self._players.load if fresh else self._players.current, []
        for player in round_.credits:
            with suppress(Damaged):  # One damaged player must not stop the table.
                profiles.append(await load(player))
        moves = moves_of_round(chain([events], self.newest_first()))
        # One who has deleted their data meanwhile is not stored again.
        return [self._host.coach.after_round(p, round_, moves) for p in profiles if p.version]

    def _was_made(self, command: Command | None, press_id: str | None) -> bool:
        presses = self.record.presses
        return isinstance(command, Action) and press_id in presses.get(command.player, ())

    def _contacts(self, dead_servers: Collection[str]) -> frozenset[tuple[str, str]]:
        table, here = self.record.table, self._host.id
        if not table.is_room:
            return frozenset()
        return frozenset(
            [c for c in self.record.contacts if c[1] != here and c[1] not in dead_servers]
            + [(each.player, here) for each in self.listeners if each.visible]
        )

    async def _settle(self, asker: Listening | None, press_id: str | None, version: int) -> None:
        """Find out what became of a commit that broke off."""
        self._doubtful = True
        for pause in _SETTLING_PAUSES:
            await asyncio.sleep(pause)
            with suppress(Unavailable):
                return await self._catch_up(asker, press_id, version)
        raise Unsettled("The database is still down")

    async def _catch_up(
        self, asker: Listening | None = None, press_id: str | None = None, version: int = 0
    ) -> None:
        known, tables = self.record.version, self._host.store.tables
        if self._doubtful:
            await tables.await_commits(self.table.id)
        record = await tables.load(self.table.id)
        batches = await tables.batches(record, known) if record and record.version > known else []
        self._doubtful = False
        if record is None or record.version < known:
            if known:
                self.record = Record(self._host.blank(self.table.id))
                self.recent.clear()
                self.talk.clear()
                self._start_over()
            return
        missed, self.record = record.told - self.record.told, record
        if missed > EVENTS_KEPT:
            self._start_over()
        made = asker is not None and press_id in record.presses.get(asker.player, ())
        for batch in batches:
            self._publish(batch, asker if made and batch.number == version else None, press_id)

    def _start_over(self) -> None:
        for listener in tuple(self.listeners):
            listener.start_over()

    def _publish(self, batch: Batch, asker: Listening | None, press_id: str | None) -> None:
        game, talk = part(batch.events)
        if game:
            self.recent.append(batch := Batch(batch.number, tuple(game)))
            for listener in tuple(self.listeners):
                listener.tell(batch, press_id if listener is asker and not talk else None)
        if talk:
            self.talk.append(batch := Batch(batch.number, tuple(talk)))
            for listener in tuple(self.listeners):
                listener.overhear(batch, press_id if listener is asker else None)
