"""How much one address may do."""

import time
from collections.abc import Callable
from dataclasses import dataclass

_ADDRESSES_KEPT = 50_000


@dataclass(frozen=True)
class Limits:
    wrong_codes: int = 200
    message_bytes: int = 4096
    form_bytes: int = 4096
    unread_messages: int = 200


class Allowance:
    """A token bucket for each key: `size` at once, refilled over `seconds`."""

    def __init__(self, size: int, seconds: float, now: Callable[[], float] = time.monotonic):
        self._size = size
        self._rate = size / seconds
        self._now = now
        self._left: dict[str, tuple[float, float]] = {}

    def has(self, key: str) -> bool:
        return self._tokens(key) >= 1

    def spend(self, key: str, amount: int = 1) -> bool:
        """Take one if there is one. A negative amount gives back."""
        tokens = self._tokens(key)
        if tokens < amount:
            return False
        self._left.pop(key, None)
        self._left[key] = (tokens - amount, self._now())
        if len(self._left) > _ADDRESSES_KEPT:
            del self._left[next(iter(self._left))]
        return True

    def _tokens(self, key: str) -> float:
        if key not in self._left:
            return self._size
        tokens, when = self._left[key]
        return min(self._size, tokens + (self._now() - when) * self._rate)
