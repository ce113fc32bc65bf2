"""Who a token belongs to, and the profiles of the players who are connected here."""

import hashlib
import re
import secrets
from collections.abc import Callable, Mapping
from typing import Protocol

from msgspec import convert
from msgspec.structs import asdict, replace

from blackjack.player.profile import Profile
from blackjack.protocol.view import Preferences
from blackjack.service.host import Host
from blackjack.service.limits import Allowance
from blackjack.service.refused import Refused, store_failures_refused
from blackjack.speech.catalogue import LANGUAGES
from blackjack.speech.refusals import Problem
from blackjack.store.database import Conflict

_TOKEN = re.compile(r"[A-Za-z0-9_-]{32,128}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def stranger() -> Profile:
    """Stands in for a player who could not be looked up."""
    return Profile("")


def preferences_of(profile: Profile, language: str) -> Preferences:
    return convert({**asdict(profile.settings), "language": language}, Preferences)


class Following(Protocol):
    profile: Profile

    def follow(self, profile: Profile) -> None: ...

    def start_over(self) -> None: ...


class Players:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.followers: dict[str, list[Following]] = {}
        self._newcomers = Allowance(host.options.limits.new_players, 3600)

    async def owner(self, token: str) -> str:
        """A new token's player is named after its hash, so a mere visit stores nothing."""
        digest = hashed(token)
        with store_failures_refused():
            return await self._host.store.players.owner(digest) or digest[:24]

    async def identify(self, token: str) -> Profile:
        with store_failures_refused():
            return await self.load(await self.owner(token))

    async def admit(self, profile: Profile, address: str) -> None:
        """Store a new player. This comes before anything else is stored for them."""
        if not profile.version:
            await self.change(profile.id, address, lambda same: same)

    async def load(self, player: str) -> Profile:
        profile = await self._host.store.players.load(player)
        self.spread(profile)
        return profile

    async def current(self, player: str) -> Profile:
        followers = self.followers.get(player)
        return followers[0].profile if followers else await self.load(player)

    async def change(
        self, player: str, address: str, edit: Callable[[Profile], Profile]
    ) -> Profile:
        with store_failures_refused():
            while True:
                before = await self.load(player)
                after = edit(before)
                if before.version and after == before:
                    return before
                if not before.version and not self._newcomers.spend(address):
                    raise Refused(Problem.TOO_MANY_PLAYERS)
                after = replace(after, version=before.version + 1)
                try:
                    await self._host.store.players.save(after, self._host.options.now())
                except Conflict:
                    continue
                self.spread(after)
                return after

    async def set_settings(self, player: str, address: str, values: Mapping[str, str]) -> Profile:
        def edit(profile: Profile) -> Profile:
            try:
                settings = profile.settings.changed(values)
            except ValueError as error:
                raise Refused(Problem.BAD_SETTING) from error
            if "language" in values and settings.language not in LANGUAGES:
                raise Refused(Problem.BAD_SETTING)
            return replace(profile, settings=settings)

        return await self.change(player, address, edit)

    def spread(self, profile: Profile) -> None:
        for follower in self.followers.get(profile.id, ()):
            if profile.version > follower.profile.version:
                follower.follow(profile)
            elif follower.profile.version and not profile.version:  # Deleted on another server.
                follower.start_over()

    def restart(self, player: str) -> None:
        for follower in self.followers.get(player, ()):
            follower.start_over()

    def add_follower(self, follower: Following) -> None:
        self.followers.setdefault(follower.profile.id, []).append(follower)

    def remove_follower(self, follower: Following) -> None:
        followers = self.followers[follower.profile.id]
        followers.remove(follower)
        if not followers:
            del self.followers[follower.profile.id]
