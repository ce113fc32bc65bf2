"""The tables that this process has open. One is kept only while something is using it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from blackjack.service.host import Host
from blackjack.service.live import LiveTable
from blackjack.service.players import Players


class Tables:
    def __init__(self, host: Host, players: Players) -> None:
        self._host = host
        self._players = players
        self.open: dict[str, LiveTable] = {}
        self.owing: set[str] = set()
        """Tables whose presence or last commit the keeper must still put right."""

    async def take(self, table_id: str) -> LiveTable:
        """The table, up to date. Each call needs one `release`."""
        live = self.open.get(table_id)
        if live is None:
            blank = self._host.blank(table_id)
            live = self.open[table_id] = LiveTable(self._host, self._players, blank)
        live.users += 1
        try:
            await live.refresh()
        except BaseException:
            self.release(live)
            raise
        return live

    def release(self, live: LiveTable) -> None:
        live.users -= 1
        self.check(live)
        if not live.users:
            del self.open[live.table.id]

    def check(self, live: LiveTable) -> None:
        if live.owes_write:
            self.owing.add(live.table.id)

    @asynccontextmanager
    async def using(self, table_id: str) -> AsyncIterator[LiveTable]:
        live = await self.take(table_id)
        try:
            yield live
        finally:
            self.release(live)
