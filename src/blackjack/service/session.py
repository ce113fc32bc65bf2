"""What every kind of session has: a player's profile and voice, and a client to send to."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from blackjack.player.profile import Profile
from blackjack.protocol.commands import COMMANDS
from blackjack.protocol.messages import Goodbye, Kind, Press, ServerMessage, Update
from blackjack.protocol.view import Preferences, View
from blackjack.service.parts import Parts
from blackjack.service.players import preferences_of
from blackjack.service.refused import Refused, as_refusal
from blackjack.speech import devices, readouts
from blackjack.speech.refusals import Problem
from blackjack.speech.statistics import costliest, overview
from blackjack.speech.voice import Voice, together, voice_of
from blackjack.store.database import Damaged, Unavailable


class Client(NamedTuple):
    """One connection, as its transport knows it."""

    token: str
    language: str
    """What the browser or the system prefers."""
    address: str
    send: Callable[[ServerMessage], None]
    """Must not wait: a slow client may not hold up its table."""


class _Question(NamedTuple):
    text: str
    if_confirmed: Callable[[Press], Awaitable[None]]


class Session(ABC):
    def __init__(self, parts: Parts, client: Client, profile: Profile) -> None:
        self._host, self._players, self._tables, self._accounts = parts
        self.client = client
        self.player = profile.id
        self.profile = profile
        self.voice = self._choose_voice()
        self.visible = False
        self._hearing = False
        """False while a summary is on its way, which will tell everything."""
        self._ended = False
        self._question: _Question | None = None
        self._players.add_follower(self)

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
        question, self._question = self._question, None
        try:
            command = COMMANDS.get(press.command)
            if command is None or command.kind in ("terminal", "history"):
                raise Refused(Problem.UNKNOWN_COMMAND)
            if self.profile.settings.correct or command.kind == "coach":
                await self._host.coach.ready()
            await self._stir()
            if command.kind == "setting":
                await self._switch(press)
            elif command.name == "statistics":
                progress = await self._host.coach.progress_of(self.profile)
                lines = overview(self.voice, progress) + costliest(self.voice, progress)
                self._say("readout", together(*lines), press.id)
            elif command.name == "transfer":
                await self._transfer(press.text, press)
            elif command.name == "repeat" and question:
                self._ask(question.text, press, question.if_confirmed)
            elif command.name != "confirm":
                await self._carry_out(press)
            elif question:
                await question.if_confirmed(press)
            else:
                raise Refused(Problem.NOTHING_TO_CONFIRM)
        except (Refused, Unavailable, Damaged) as failure:
            self.refuse(as_refusal(failure), press.id)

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

    async def catch_up_quietly(self) -> None:  # noqa: B027 - only a table can be out of date
        """For a client with no server, which no news of another program's writes can reach."""

    async def _stir(self) -> None:  # noqa: B027 - only a table waits for signs of life
        pass

    def _ask(self, question: str, press: Press, then: Callable[[Press], Awaitable[None]]) -> None:
        """Do it only if the next press, Repeat aside, is Confirm."""
        self._question = _Question(question, then)
        self._say("question", devices.how_to_confirm(self.voice, question), press.id)

    async def _transfer(self, typed: str, press: Press) -> None:
        voice, client = self.voice, self.client
        if not typed:
            code = await self._accounts.new_code(self.profile, client.address)
            return self._say("readout", devices.transfer_code(voice, code), press.id)
        if self.view().room:
            raise Refused(Problem.TRANSFER_IN_ROOM)
        device = (self.profile, client.token, typed, client.address)
        if await self._accounts.use_code(*device, confirmed=press.command == "confirm"):
            said = devices.transferred(voice)
            self._end(Goodbye("transferred", said, retry=True, reply_to=press.id))
            self._players.restart(self.player)
        else:
            self._ask(devices.ask_replacing(voice), press, partial(self._transfer, typed))

    async def _switch(self, press: Press) -> None:
        if press.text not in ("on", "off"):
            raise Refused(Problem.BAD_SETTING)
        on = press.text == "on"
        values = {press.command.replace("-", "_"): str(on)}
        before = self.profile.settings
        after = (
            await self._players.set_settings(self.player, self.client.address, values)
        ).settings
        states = {press.command: on}
        for name in ("hint", "correct"):
            if getattr(before, name) != getattr(after, name):
                states[name] = getattr(after, name)
        said = [readouts.switch(self.voice, name, state) for name, state in states.items()]
        self._say("readout", together(*said), press.id)

    def _choose_voice(self) -> Voice:
        settings = self.profile.settings
        return voice_of(settings.language or self.client.language, settings.digits)
