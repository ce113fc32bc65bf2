"""Where a table's cards come from: an arranged list while it lasts, then the system's chance."""

import secrets
from collections.abc import Sequence

from blackjack.engine.cards import SUITS, Card, shuffled

_chance = shuffled(secrets.randbelow)


class Shoe:
    """Draws for one attempt at a command. Its place counts only if that attempt is stored."""

    def __init__(self, ranks: str, run: str, stored: tuple[str, int] | None) -> None:
        self._ranks = ranks
        self._run = run
        self._drawn = stored[1] if stored and stored[0] == run else 0

    def draw(self, taken: Sequence[Card]) -> Card:
        if self._drawn >= len(self._ranks):
            return _chance(taken)
        card = self._ranks[self._drawn] + SUITS[self._drawn % len(SUITS)]
        self._drawn += 1
        return card

    @property
    def place(self) -> tuple[str, int] | None:
        return (self._run, self._drawn) if self._ranks else None
