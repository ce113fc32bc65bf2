"""One client at one table: its presses go in, and what it should hear and see comes out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from blackjack.engine.allowed import open_choice, refusal
from blackjack.engine.commands import Action, Command, Stir
from blackjack.engine.events import Muted, Said, Settled
from blackjack.engine.member import Member
from blackjack.engine.refusal import Refusal
from blackjack.engine.table import Position
from blackjack.player.profile import Profile
from blackjack.protocol.commands import COMMANDS
from blackjack.protocol.messages import Goodbye, Kind, Line, Press, Update
from blackjack.protocol.view import View
from blackjack.service.coach import moves_of_round
from blackjack.service.cues import cues_of
from blackjack.service.live import LiveTable
from blackjack.service.parts import Parts
from blackjack.service.refused import Refused, store_failures_refused
from blackjack.service.session import Client, Session
from blackjack.speech import coaching, company, readouts
from blackjack.speech.announcements import announce, last_announcement
from blackjack.speech.listener import Listener
from blackjack.speech.log import log_line
from blackjack.speech.refusals import Problem, reason, refuse
from blackjack.store.record import Batch
from blackjack.store.tables import EVENTS_KEPT

_QUESTIONS: dict[str, Callable[[Listener], str]] = {
    "status": readouts.status,
    "hand": readouts.own_hands,
    "dealer": readouts.dealer,
    "credits": readouts.purse,
    "turn": readouts.turn,
    "advice": readouts.advice,
    "who": readouts.who,
}


class TableSession(Session):
    def __init__(self, parts: Parts, client: Client, profile: Profile, live: LiveTable) -> None:
        self.live = live
        self._as_returned: Member | None = None
        """While the last announcement is the summary of what the computer played for them."""
        super().__init__(parts, client, profile)
        live.listeners.append(self)

    @property
    def number(self) -> int:
        return self.live.record.version

    def view(self) -> View:
        return self.live.view(self._listener())

    async def begin(self, visible: bool, after: int | None) -> None:
        before = await self._appear(visible)
        async with self.live.lock:  # No round may end between reading the log and sending it.
            rounds = await self._host.store.tables.log(self.live.record)
            if self._has_ended(None):
                return
            listener, said = self._listener(), ""
            if after is None or before.absent or self._missed(after):
                said = (readouts.arrival if after is None else readouts.summary)(listener, before)
                self._as_returned = before if before.covered else None
            self._summarise(said, tuple(log_line(listener, r) for r in reversed(rounds)))

    async def set_visible(self, visible: bool) -> None:
        if visible:
            try:
                with store_failures_refused():
                    await self.begin(visible, after=-1)
            except Refused:
                self.start_over()
        elif self.visible:
            await self._appear(visible)

    async def catch_up_quietly(self) -> None:
        self._hearing = False
        with suppress(Refused), store_failures_refused():
            await self.live.refresh()
        self._hearing = not self._ended

    async def close(self) -> None:
        await super().close()
        self.live.listeners.remove(self)
        try:
            await self._write_presence()
        finally:
            self._tables.release(self.live)

    def tell(self, batch: Batch, reply_to: str | None) -> None:
        if not self._hearing or self._has_ended(reply_to):
            return
        listener = self._listener()
        said, view = announce(listener, batch.events), self.live.view(listener)
        cues, cursor = cues_of(batch.events, self.player, view)
        log = tuple([log_line(listener, e) for e in batch.events if isinstance(e, Settled)])
        kind: Kind = "news" if said else "silent"
        if said:
            self._as_returned = None
        last = batch.events[-1]
        talk = self._talk() if isinstance(last, Muted) and last.player == self.player else None
        self.client.send(
            Update(batch.number, kind, said, view, reply_to, cues, cursor, log or None, talk=talk)
        )

    def overhear(self, talk: Batch, reply_to: str | None) -> None:
        if self._hearing and not self._has_ended(reply_to) and (lines := self._talk([talk])):
            view = self.view()
            self.client.send(Update(talk.number, "talk", lines[0].text, view, reply_to, talk=lines))

    def _talk(self, batches: Sequence[Batch] | None = None) -> tuple[Line, ...]:
        """What this player hears of the talk, newest first."""
        listener = self._listener()
        return tuple(
            Line(batch.number, text)
            for batch in reversed(batches or self.live.talk)
            for event in batch.events
            if isinstance(event, Said) and (text := company.said(listener, event))
        )

    async def _stir(self) -> None:
        member = self.live.table.members.get(self.player)
        if member and member.seems_gone:
            await self._run(Stir(self.player))

    async def _carry_out(self, press: Press) -> None:
        if (answer := self._read_out(press)) is not None:
            self._say("readout", answer, press.id)
            return
        table, name = self.live.table, press.command
        if COMMANDS[name].kind == "room":
            action = self._host.manners.action_of(press, table, self.player)
        else:
            position = Position(*press.position) if press.position else None
            action = Action(self.player, name, position, press.number)
        if not self.profile.version and not refusal(table, self.player, name, press.number):
            await self._players.admit(self.profile, self.client.address)
        if name == "remove":
            question = company.ask_removal(self._listener(), action.other)
            self._ask(question, press, partial(self._act, action))
        else:
            await self._act(action, press)

    async def _act(self, action: Action, press: Press) -> None:
        if not await self._run(action, press.id):
            self._say("silent", "", press.id)

    async def _run(self, command: Command, press_id: str | None = None) -> bool:
        """After a failure, the keeper finds out what became of the write."""
        try:
            return await self.live.run(command, asker=self, press_id=press_id)
        except BaseException:
            self._tables.check(self.live)
            raise

    def _read_out(self, press: Press) -> str | None:
        listener = self._listener()
        match press.command:
            case "repeat" if self._as_returned:
                return readouts.summary(listener, self._as_returned)
            case "repeat":
                return last_announcement(listener, self.live.newest_first())
            case "why":
                return self._why()
            case "messages":
                return readouts.messages(listener, [line.text for line in reversed(self._talk())])
            case "read-hand":
                return readouts.own_hands(listener, part=press.number)
            case "read-seat":
                return readouts.seat(listener, press.number)
        question = _QUESTIONS.get(press.command)
        return question(listener) if question else None

    def _why(self) -> str:
        """The odds of the decision to be made; off turn, of the player's last one."""
        table, voice = self.live.table, self.voice
        choice, hand = open_choice(table), table.hand_in_turn
        if choice and hand and hand.player == self.player:
            return coaching.why(voice, choice, advise=self.profile.settings.hint)
        for move in reversed(moves_of_round(self.live.newest_first())):
            if move.hand.player == self.player:
                return coaching.why_afterwards(voice, move.choice)
        raise Refused(Problem.NO_DECISION)

    def _explain(self, refused: Refused) -> str:
        return refuse(self._listener(), refused.why)

    def _listener(self) -> Listener:
        return Listener(self.player, self.voice, self.profile.settings, self.live.table)

    def _has_ended(self, reply_to: str | None) -> bool:
        """Say goodbye, once, if the player is no longer at this table."""
        if not self._ended and not self.live.table.has(self.player):
            member, now = self.live.table.members.get(self.player), self._host.options.now()
            why: Refusal | Problem = Refusal.NOT_IN_ROOM
            if member:
                why = Problem.REMOVED if now < member.barred_until else Problem.LEFT
            self._end(Goodbye(why.value, reason(self.voice, why), reply_to=reply_to))
        return self._ended

    async def _appear(self, visible: bool) -> Member:
        """Show or hide this client. Gives the player as they were just before."""
        async with self.live.lock:
            before = self.live.table.members.get(self.player, Member(self.player))
            self._hearing = self._hearing and not visible
            self.visible = visible
        await self._write_presence()
        return before

    async def _write_presence(self) -> None:
        if self.live.owes_write:
            with suppress(Refused), store_failures_refused():
                await self.live.run()
            self._tables.check(self.live)

    def _missed(self, after: int) -> bool:
        recent = self.live.recent
        forgotten = len(recent) == EVENTS_KEPT and recent[0].number > after
        if forgotten or not 0 <= after <= self.number:
            return True
        listener = self._listener()
        return any(announce(listener, b.events) for b in self.live.recent if b.number > after)

    def _summarise(self, said: str, log: tuple[str, ...]) -> None:
        view = self.view()
        my_turn = bool(said and view.room and "stand" in view.allowed)
        self._hearing = True
        self.client.send(
            Update(
                self.number,
                "summary",
                said,
                view,
                cues=("turn",) if my_turn else (),
                log=log,
                preferences=self.preferences(),
                talk=self._talk() if view.room else None,
            )
        )
