"""What every table in this process shares: the store, the clock and the arranged cards."""

import hashlib
import secrets

from blackjack.engine.clock import Clock
from blackjack.engine.table import ROOM_SEATS, Table, solo_table
from blackjack.service.coach import Coach
from blackjack.service.company import Manners
from blackjack.service.options import Options
from blackjack.service.shoe import Shoe
from blackjack.store.record import Record
from blackjack.store.store import Store

_SOLO = "solo:"


def solo_id(player: str) -> str:
    return _SOLO + player


class Host:
    def __init__(self, store: Store, options: Options) -> None:
        self.store = store
        self.options = options
        self.coach = Coach()
        self.manners = Manners(options)
        self.id = secrets.token_hex(4)
        self.since = options.now()
        self._run = ""

    def clock(self) -> Clock:
        return Clock(self.options.now(), self.options.absence_seconds, self.since)

    def shoe(self, record: Record) -> Shoe:
        ranks = self.options.arranged
        if ranks and not self._run:
            # Servers that run together share a place in the same list; a restart begins it anew.
            self._run = hashlib.sha256(f"{self.since} {ranks}".encode()).hexdigest()[:12]
        return Shoe(ranks, self._run, record.arranged)

    def blank(self, table_id: str) -> Table:
        """What stands in for a table that is not stored: a new solo game, or an empty room."""
        if table_id.startswith(_SOLO):
            return solo_table(table_id, table_id.removeprefix(_SOLO))
        return Table(table_id, ROOM_SEATS[-1])
