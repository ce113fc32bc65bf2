"""A request that cannot be met, with a reason that speech can put into words."""

from collections.abc import Iterator
from contextlib import contextmanager

from blackjack.engine.allowed import Refusal
from blackjack.speech.refusals import Problem
from blackjack.store.database import Damaged, Unavailable, Unsettled

_PASSING = (Problem.STORE_DOWN, Problem.UNSETTLED, Problem.TOO_FAST, Problem.TOO_MANY_CONNECTIONS)


class Refused(Exception):
    def __init__(self, why: Refusal | Problem) -> None:
        super().__init__(why)
        self.why = why

    @property
    def passes(self) -> bool:
        """Whether trying again later, unchanged, may work."""
        return self.why in _PASSING


@contextmanager
def store_failures_refused() -> Iterator[None]:
    try:
        yield
    except Unsettled as error:
        raise Refused(Problem.UNSETTLED) from error
    except Unavailable as error:
        raise Refused(Problem.STORE_DOWN) from error
    except Damaged as error:
        raise Refused(Problem.DAMAGED) from error
