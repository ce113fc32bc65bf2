"""How one running game is set up."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from blackjack.service.limits import Limits


@dataclass(frozen=True)
class Options:
    absence_seconds: float = 60.0
    arranged: str = ""
    """The ranks of the next cards to be drawn at each table."""
    limits: Limits = field(default_factory=Limits)
    now: Callable[[], float] = time.time
