"""Time, as an argument, and the deadlines that follow from it."""

from msgspec import Struct

from blackjack.engine.member import Member
from blackjack.engine.table import Table

GRACE_SECONDS = 10.0


class Clock(Struct, frozen=True):
    now: float
    absence: float = 60.0
    """How long the table waits for an absent player whose turn it is."""
    since: float = 0.0
    """When service last resumed. Time before that is held against nobody."""

    def absent_at(self, member: Member) -> float | None:
        """When a player without contact starts to count as absent."""
        if member.lost_at is None or member.absent or not member.is_inside:
            return None
        return max(member.lost_at, self.since) + min(GRACE_SECONDS, self.absence)

    def takeover_at(self, table: Table) -> float | None:
        """When the computer takes the present turn."""
        hand = table.hand_in_turn
        lost_at = table.members[hand.player].lost_at if hand else None
        if lost_at is None:
            return None
        return max(lost_at, table.turn_since, self.since) + self.absence

    def deadline(self, table: Table) -> float | None:
        """When the table must next be woken."""
        times = [self.absent_at(m) for m in table.members.values() if m.lost_at is not None]
        if not times:
            return None
        return min((t for t in (*times, self.takeover_at(table)) if t is not None), default=None)
