"""What every kind of session has: a player's profile and voice, and a client to send to."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from blackjack.player.profile import Profile
from blackjack.protocol.commands import COMMANDS
from blackjack.protocol.messages import Goodbye, Kind, Press, ServerMessage, Update
from blackjack.protocol.view import Preferences, View
from blackjack.service.host import Host
from blackjack.service.players import Players, preferences_of
from blackjack.service.refused import Refused, store_failures_refused
from blackjack.speech.refusals import Problem
from blackjack.speech.statistics import costliest, overview
from blackjack.speech.voice import Voice, together, voice_of


class Client(NamedTuple):
    """One connection, as its transport knows it."""

    token: str
    language: str
    """What the browser or the system prefers."""
    address: str
    send: Callable[[ServerMessage], None]
    """Must not wait: a slow client may not hold up its table."""


class Session(ABC):
    def __init__(self, host: Host, players: Players, client: Client, profile: Profile) -> None:
        self._host = host
        self._players = players
        self.client = client
        self.player = profile.id
        self.profile = profile
        self.voice = self._choose_voice()
        self.visible = False
        self._hearing = False
        """False while a summary is on its way, which will tell everything."""
        self._ended = False
        players.add_follower(self)

    @abstractmethod
    async def begin(self, visible: bool, after: int | None) -> None:
        """Say where things stand, unless this is a reconnection that missed nothing."""

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    async def set_visible(self, visible: bool) -> None: ...

    @abstractmethod
    async def _carry_out(self, press: Press) -> None: ...

    @abstractmethod
    def _explain(self, refused: Refused) -> str: ...

    @property
    @abstractmethod
    def number(self) -> int: ...

    async def press(self, press: Press) -> None:
        """Answer with exactly one message that names the press."""
        if self._ended:
            return
        try:
            command = COMMANDS.get(press.command)
            if command is None or command.kind in ("terminal", "history"):
                raise Refused(Problem.UNKNOWN_COMMAND)
            if self.profile.settings.correct or command.kind == "coach":
                await self._host.coach.ready()
            if command.kind == "setting":
                await self._switch(press)
            elif command.name == "statistics":
                progress = await self._host.coach.progress_of(self.profile)
                lines = overview(self.voice, progress) + costliest(self.voice, progress)
                self._say("readout", together(*lines), press.id)
            else:
                with store_failures_refused():
                    await self._carry_out(press)
        except Refused as refused:
            self.refuse(refused, press.id)

    def refuse(self, refused: Refused, reply_to: str) -> None:
        if not self._has_ended(reply_to):
            said, why = self._explain(refused), refused.why.value
            self.client.send(
                Update(self.number, "refusal", said, self.view(), reply_to, reason=why)
            )

    def start_over(self) -> None:
        """The client reconnects, and so gets a summary and the whole log."""
        self._end(Goodbye("behind", "", retry=True))

    async def close(self) -> None:
        self._players.remove_follower(self)

    def follow(self, profile: Profile) -> None:
        changed = profile.settings != self.profile.settings
        self.profile = profile
        self.voice = self._choose_voice()
        if changed and self._hearing:
            preferences = self.preferences()
            self.client.send(
                Update(self.number, "silent", "", self.view(), preferences=preferences)
            )

    def preferences(self) -> Preferences:
        return preferences_of(self.profile, self.voice.language)

    def _say(self, kind: Kind, announcement: str, reply_to: str | None) -> None:
        if not self._has_ended(reply_to):
            self.client.send(Update(self.number, kind, announcement, self.view(), reply_to))

    def _has_ended(self, reply_to: str | None) -> bool:
        return self._ended

    def _end(self, goodbye: Goodbye) -> None:
        if not self._ended:
            self._ended, self._hearing = True, False
            self.client.send(goodbye)

    async def _switch(self, press: Press) -> None:
        if press.text not in ("on", "off"):
            raise Refused(Problem.BAD_SETTING)
        on = press.text == "on"
        values = {press.command.replace("-", "_"): str(on)}
        await self._players.set_settings(self.player, self.client.address, values)
        label = self.voice.label(press.command)
        if on:
            said = self.voice.say("{setting}: on.", setting=label)
        else:
            said = self.voice.say("{setting}: off.", setting=label)
        self._say("readout", said, press.id)

    def _choose_voice(self) -> Voice:
        settings = self.profile.settings
        return voice_of(settings.language or self.client.language, settings.digits)
