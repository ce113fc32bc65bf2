"""What reaches across all of a player's tables: deleting their data."""

from contextlib import suppress

from blackjack.engine.commands import Action, Forget
from blackjack.service.host import Host, solo_id
from blackjack.service.players import Players
from blackjack.service.refused import Refused, store_failures_refused
from blackjack.service.tables import Tables
from blackjack.store.database import Damaged


class Accounts:
    def __init__(self, host: Host, tables: Tables, players: Players) -> None:
        self._host = host
        self._tables = tables
        self._players = players

    async def erase(self, player: str) -> None:
        """Rooms come first, so that after a failure the player can simply ask again."""
        store = self._host.store
        with store_failures_refused():
            for table_id in await store.tables.of_player(player, inside=False):
                if table_id != solo_id(player):
                    with suppress(Damaged):
                        await self._leave_for_good(table_id, player)
            await store.erase(player, solo_id(player))
        self._players.restart(player)

    async def _leave_for_good(self, room: str, player: str) -> None:
        async with self._tables.using(room) as live:
            # Two steps, so that the table still hears by name who has left.
            for command in (Action(player, "leave"), Forget(player)):
                with suppress(Refused):
                    await live.run(command)
