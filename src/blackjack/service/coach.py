"""Keeps the analyser's first second of work away from the tables, and records progress."""

import asyncio
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from blackjack.engine.events import Dealt, Event, Played, Settled
from blackjack.player.profile import Profile
from blackjack.player.progress import Decision, Progress, after_round, judged
from blackjack.strategy import odds


class Coach:
    def __init__(self) -> None:
        self._preparing: asyncio.Future[None] | None = None

    async def ready(self) -> None:
        """After this, a question to the analyser takes microseconds."""
        await asyncio.shield(self._prepare())

    async def progress_of(self, profile: Profile) -> Progress:
        await self.ready()
        return judged(profile.progress)

    def after_round(self, profile: Profile, round_: Settled, moves: Sequence[Played]) -> Profile:
        """The next version of a profile. Never waits: what is not judged now is judged later."""
        aided = profile.settings.hint
        decisions = [
            Decision(move.choice, move.move, move.stake_before, aided)
            for move in moves
            if move.hand.player == profile.id
        ]
        progress = after_round(profile.progress, round_, profile.id, decisions)
        if progress.unjudged and self._prepare().done():
            progress = judged(progress)
        return replace(profile, version=profile.version + 1, progress=progress)

    def _prepare(self) -> asyncio.Future[None]:
        if self._preparing is None:
            self._preparing = asyncio.get_running_loop().run_in_executor(None, odds.prepare)
        return self._preparing


def moves_of_round(newest_first: Iterable[Sequence[Event]]) -> list[Played]:
    """What people, not the computer, played in the latest round, in order."""
    moves: list[Played] = []
    for events in newest_first:
        for event in reversed(events):
            if isinstance(event, Dealt):
                return moves
            if isinstance(event, Played) and not event.by_computer:
                moves.insert(0, event)
    return moves
