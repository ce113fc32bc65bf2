"""One client at the practice table. The open question is kept with the player's progress."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from blackjack.engine.allowed import refusal
from blackjack.engine.hand import MOVES, Hand
from blackjack.engine.refusal import Refusal
from blackjack.engine.round import Round
from blackjack.engine.table import Table, solo_table
from blackjack.player.practice import Question, is_of_kind, mastery, next_question
from blackjack.player.profile import Profile
from blackjack.player.progress import Decision, after_decision, judged
from blackjack.protocol.messages import Press, Update
from blackjack.protocol.view import View
from blackjack.service.parts import Parts
from blackjack.service.refused import Refused
from blackjack.service.session import Client, Session
from blackjack.service.views import view_of
from blackjack.speech import coaching, readouts, statistics
from blackjack.speech.chart import practice_title
from blackjack.speech.listener import Listener
from blackjack.speech.refusals import Problem, reason
from blackjack.speech.voice import together
from blackjack.strategy.odds import cost_of

_MILESTONE = 10


class PracticeSession(Session):
    def __init__(self, parts: Parts, client: Client, profile: Profile, kind: str) -> None:
        super().__init__(parts, client, profile)
        self._kind = kind
        self._pressing = False

    async def begin(self, visible: bool, after: int | None) -> None:
        await self._host.coach.ready()
        question, title = self.profile.question, practice_title(self.voice, self._kind)
        if question and not question.answer and not is_of_kind(question.choice, self._kind):
            await self._change(self._with_next_question)
        quiet = after == self.number
        said = "" if quiet else together(title, self._mastered(), self._position())
        self.visible = visible
        self._hearing = True
        self.client.send(
            Update(self.number, "summary", said, self.view(), preferences=self.preferences())
        )

    async def set_visible(self, visible: bool) -> None:
        if visible:
            await self.begin(visible, None)
        self.visible = visible

    @property
    def number(self) -> int:
        question = self.profile.question
        return 2 * question.number + bool(question.answer) if question else 0

    def view(self) -> View:
        view = view_of(self._listener())
        allowed = view.allowed if view.in_round else ("deal",)
        return replace(view, credits=0, bet=0, allowed=allowed, practice=self._mastered())

    def follow(self, profile: Profile) -> None:
        elsewhere = profile.question != self.profile.question and not self._pressing
        super().follow(profile)
        if elsewhere and self._hearing:
            self._say("silent", "", None)

    async def _carry_out(self, press: Press) -> None:
        if press.command == "deal":
            await self._change(lambda profile: self._next(profile, press))
            self._tell(self._position(), press, "deal", None)
        elif press.command in MOVES:
            before = mastery(judged(self.profile.progress), self._kind)[0]
            await self._change(lambda profile: _answer(profile, press))
            known, total = mastery(self.profile.progress, self._kind)
            milestone = known > before and (known % _MILESTONE == 0 or known == total)
            question = self.profile.question
            assert question and question.answer
            cue = "loss" if cost_of(question.choice, question.answer) else "win"
            said = together(self._last_said(), self._mastered() if milestone else "")
            self._tell(said, press, cue, "deal")
        else:
            self._say("readout", self._read_out(press.command), press.id)

    def _read_out(self, command: str) -> str:
        listener, question = self._listener(), self.profile.question
        match command:
            case "repeat":
                return self._last_said()
            case "status":
                return together(self._position(), self._mastered())
            case "hand" | "read-hand":
                return readouts.own_hands(listener)
            case "dealer":
                return readouts.dealer(listener)
            case "turn" | "advice":
                return readouts.advice(listener)
            case "why" if question:
                return coaching.why(self.voice, question.choice, advise=bool(question.answer))
            case "why":
                raise Refused(Problem.NO_DECISION)
            case "credits" | "new-credits" | "lower" | "raise" | "bet":
                raise Refused(Problem.PRACTICE)
        raise Refused(Refusal.SOLO)

    def _explain(self, refused: Refused) -> str:
        more = self._position() if refused.why is Refusal.STALE else ""
        return together(reason(self.voice, refused.why), more)

    async def _change(self, edit: Callable[[Profile], Profile]) -> None:
        self._pressing = True
        try:
            await self._players.change(self.player, self.client.address, edit)
        finally:
            self._pressing = False

    def _next(self, profile: Profile, press: Press) -> Profile:
        table = _table(profile)
        if table.hand_in_turn:
            raise Refused(Refusal.DEAL_IN_ROUND)
        if press.number <= table.rounds:
            raise Refused(Refusal.STALE)
        return self._with_next_question(profile)

    def _with_next_question(self, profile: Profile) -> Profile:
        progress = judged(profile.progress)
        question = next_question(progress, profile.question, self._kind, secrets.randbelow)
        return replace(profile, progress=progress, question=question)

    def _tell(self, said: str, press: Press, cue: str, cursor: str | None) -> None:
        self.client.send(Update(self.number, "news", said, self.view(), press.id, (cue,), cursor))

    def _position(self) -> str:
        listener = self._listener()
        if listener.table.hand_in_turn is None:
            return readouts.turn(listener)
        return together(readouts.own_hands(listener), readouts.dealer(listener))

    def _last_said(self) -> str:
        question = self.profile.question
        if question and question.answer:
            return coaching.verdict(self.voice, question.choice, question.answer)
        return self._position()

    def _mastered(self) -> str:
        return statistics.mastered(self.voice, judged(self.profile.progress), self._kind)

    def _listener(self) -> Listener:
        settings = replace(self.profile.settings, hint=False)
        return Listener(self.player, self.voice, settings, _table(self.profile))


def _table(profile: Profile) -> Table:
    """The question as a table, so that it is shown, read out and refused as in real play."""
    table, question = solo_table("", profile.id), profile.question
    if question is None:
        return table
    hand = Hand(profile.id, question.choice.cards, 0)
    round_ = Round((question.choice.up,), (hand,), None if question.answer else 0)
    return replace(table, round=round_, rounds=question.number)


def _answer(profile: Profile, press: Press) -> Profile:
    table, question = _table(profile), profile.question
    if press.position != table.position(profile.id):
        raise Refused(Refusal.STALE)
    if question and question.answer:
        raise Refused(Problem.ANSWERED)
    if refused := refusal(table, profile.id, press.command):
        raise Refused(refused)
    assert question is not None
    move = next(move for move in MOVES if move == press.command)
    progress = after_decision(judged(profile.progress), Decision(question.choice, move, 0))
    return replace(
        profile, progress=progress, question=Question(question.number, question.choice, move)
    )
