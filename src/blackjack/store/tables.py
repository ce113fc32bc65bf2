"""Reading and writing tables. A write has a fixed size, however many rounds were played."""

from collections.abc import Sequence
from contextlib import suppress

from blackjack.engine.events import Event, Settled
from blackjack.player.profile import Profile
from blackjack.store import form
from blackjack.store.database import Damaged, Database, Step
from blackjack.store.players import profile_news, profile_step
from blackjack.store.record import Batch, Record, part

EVENTS_KEPT = 50
TALK_KEPT = 50
ROUNDS_KEPT = 100

_REMEMBER = """INSERT INTO history VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (table_id, ring, slot) DO UPDATE SET number = $4, events = $5"""


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, table_id: str) -> Record | None:
        rows = await self._database.read("SELECT state FROM game_tables WHERE id = $1", table_id)
        return form.load_record(rows[0][0]) if rows else None

    async def batches(self, record: Record, after: int) -> list[Batch]:
        """The events that led from version `after` to this record, as far as they are kept."""
        batches = await self._ring(record.table.id, "events", after, record.version)
        if record.talked:
            batches += await self._ring(record.table.id, "talk", after, record.version)
        return sorted(batches, key=lambda batch: batch.number)

    async def log(self, record: Record) -> list[Settled]:
        """The last rounds, oldest first."""
        batches = await self._ring(record.table.id, "rounds", 0, record.table.rounds)
        return [e for batch in batches for e in batch.events if isinstance(e, Settled)]

    async def of_player(self, player: str, *, inside: bool) -> list[str]:
        """The tables that know a player; with `inside`, only those that they have not left."""
        sql = "SELECT table_id FROM members WHERE player = $1 AND inside >= $2 ORDER BY table_id"
        return [row[0] for row in await self._database.read(sql, player, int(inside))]

    async def save(
        self,
        before: Record,
        after: Record,
        events: Sequence[Event],
        now: float,
        profiles: Sequence[Profile] = (),
    ) -> None:
        """Write all of it or none. Raises Conflict if `before` is no longer what is stored."""
        table_id = after.table.id
        values = [table_id, after.version, form.dump_record(after)]
        if before.version:
            sql = "UPDATE game_tables SET version = $2, state = $3 WHERE id = $1 AND version = $4"
            values.append(before.version)
        else:
            sql = "INSERT INTO game_tables VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
        steps = [Step(sql, values, must_change=True)]
        game, talk = part(events)
        if game:
            steps.append(
                _remember(table_id, "events", after.told % EVENTS_KEPT, after.version, game)
            )
        if talk:
            steps.append(_remember(table_id, "talk", after.talked % TALK_KEPT, after.version, talk))
        for event in game:
            if isinstance(event, Settled):
                slot = event.number % ROUNDS_KEPT
                steps.append(_remember(table_id, "rounds", slot, event.number, [event]))
        steps += _searchable(before, after, now)
        steps += [profile_step(profile, now) for profile in sorted(profiles, key=lambda p: p.id)]
        news = [f"table {table_id} {after.version}", *map(profile_news, profiles)]
        await self._database.write(steps, news)

    async def erase_talk(self, table_id: str, player: str) -> None:
        sql = "DELETE FROM history WHERE table_id = $1 AND ring = 'talk' AND events LIKE $2"
        await self._database.write([Step(sql, (table_id, f'%"player":"{player}"%'))])

    async def await_commits(self, table_id: str) -> None:
        """Returns once a commit to this table that broke off has either happened or not."""
        sql = "UPDATE game_tables SET version = version WHERE id = $1"
        await self._database.write([Step(sql, (table_id,))])

    async def _ring(self, table_id: str, ring: str, after: int, last: int) -> list[Batch]:
        rows = await self._database.read(
            """SELECT number, events FROM history
            WHERE table_id = $1 AND ring = $2 AND number > $3 AND number <= $4 ORDER BY number""",
            *(table_id, ring, after, last),
        )
        batches = []
        for number, events in rows:
            with suppress(Damaged):  # A line of history is not worth the table.
                batches.append(Batch(number, form.load_events(events)))
        return batches


def removal(table_id: str) -> list[Step]:
    others = ("history", "rooms", "members", "attendance")
    return [
        Step("DELETE FROM game_tables WHERE id = $1", (table_id,)),
        *[Step(f"DELETE FROM {name} WHERE table_id = $1", (table_id,)) for name in others],
    ]


def _remember(table_id: str, ring: str, slot: int, number: int, events: Sequence[Event]) -> Step:
    return Step(_REMEMBER, (table_id, ring, slot, number, form.dump_events(events)))


def _searchable(before: Record, after: Record, now: float) -> list[Step]:
    """Bring the searchable copies of a table's facts up to date. Most presses change none."""
    table_id, steps = after.table.id, []
    was, are = _insiders(before) if before.version else {}, _insiders(after)
    if was != are:
        steps.append(Step("DELETE FROM members WHERE table_id = $1", (table_id,)))
        sql = "INSERT INTO members VALUES ($1, $2, $3)"
        steps += [Step(sql, (player, table_id, int(inside))) for player, inside in are.items()]
    if before.contacts != after.contacts:
        steps.append(Step("DELETE FROM attendance WHERE table_id = $1", (table_id,)))
        sql = "INSERT INTO attendance VALUES ($1, $2)"
        steps += [Step(sql, (server, table_id)) for server in {s for _, s in after.contacts}]
    if after.table.is_room and (steps or before.deadline != after.deadline):
        sql = """INSERT INTO rooms VALUES ($1, $2, $3)
            ON CONFLICT (table_id) DO UPDATE SET visited = $2, deadline = $3"""
        steps.append(Step(sql, (table_id, now, after.deadline)))
    return steps


def _insiders(record: Record) -> dict[str, bool]:
    return {player: member.is_inside for player, member in record.table.members.items()}
