"""One person at one table: their seat, credits and presence."""

from msgspec import Struct

from blackjack.engine.hand import Move

START_CREDITS = 1000
BET_STEP = 10
MIN_BET = 10
MAX_BET = 100


class Member(Struct, frozen=True, cache_hash=True):
    id: str
    name: str = ""
    seat: int | None = None
    """None after leaving: the credits outlast the seat."""
    credits: int = START_CREDITS
    bet: int = MIN_BET
    """The chosen bet, kept even while it cannot be afforded."""
    pledge: int = 0
    """The stake fixed by pressing Deal, until that round ends."""
    last_net: int | None = None
    lost_at: float | None = None
    """When the last visible client went away."""
    absent: bool = False
    leaving: bool = False
    covered: tuple[Move, ...] = ()
    """What the computer played for them, to be told when they return."""

    @property
    def is_inside(self) -> bool:
        return self.seat is not None and not self.leaving

    @property
    def is_broke(self) -> bool:
        return self.credits < MIN_BET

    @property
    def stake(self) -> int:
        """The bet that is, or will be, played."""
        affordable = self.credits - self.credits % BET_STEP
        return self.pledge or min(self.bet, affordable) or self.bet
