"""Turns a press about people or talk into the engine's action: names, text and pace."""

from blackjack.engine.allowed import refusal
from blackjack.engine.commands import Action
from blackjack.engine.table import Table
from blackjack.player.text import MESSAGE_LENGTH, Flaw, sound_of
from blackjack.protocol.commands import COMMANDS, PHRASES
from blackjack.protocol.messages import Press
from blackjack.service.limits import Allowance
from blackjack.service.options import Options
from blackjack.service.refused import Refused, accepted_text
from blackjack.speech.refusals import Problem

_NUDGE_SECONDS = 10
_SWITCHES = ("mute", "unmute", "sit-out", "sit-in", "lock", "unlock")
"""Pressed to and fro, these would flood the table, or push the round out of its memory."""
_MESSAGE_PROBLEMS = {
    Flaw.EMPTY: Problem.MESSAGE_EMPTY,
    Flaw.TOO_LONG: Problem.MESSAGE_TOO_LONG,
    Flaw.HIDDEN_CHARACTERS: Problem.MESSAGE_HIDDEN_CHARACTERS,
}


class Manners:
    def __init__(self, options: Options) -> None:
        self._talk = Allowance(options.limits.talk, 60, options.now)
        self._switches = Allowance(options.limits.talk, 60, options.now)
        self._nudges = Allowance(1, _NUDGE_SECONDS, options.now)

    def action_of(self, press: Press, table: Table, player: str) -> Action:
        """Raises Refused for what the table would refuse, so that such a press uses up nothing."""
        name, takes = press.command, COMMANDS[press.command].takes
        other = _person(table, press.text) if takes == "name" else ""
        if why := refusal(table, player, name, other=other):
            raise Refused(why)
        if takes == "text":
            other = accepted_text(press.text, MESSAGE_LENGTH, _MESSAGE_PROBLEMS)
        if name == "phrase" and not 1 <= press.number <= len(PHRASES):
            raise Refused(Problem.NO_SUCH_PHRASE)
        if name in ("say", "phrase") and not self._talk.spend(player):
            raise Refused(Problem.TOO_MUCH_TALK)
        if name in _SWITCHES and not self._switches.spend(player):
            raise Refused(Problem.TOO_OFTEN)
        if name == "nudge" and not self._nudges.spend(table.id):
            raise Refused(Problem.NUDGED_JUST_NOW)
        return Action(player, name, None, press.number, other)


def _person(table: Table, name: str) -> str:
    inside = [member for member in table.members.values() if member.is_inside]
    return next((member.id for member in inside if sound_of(member.name) == sound_of(name)), "")
