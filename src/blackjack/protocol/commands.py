"""The one table of commands, behind the buttons, the keys, the terminal's words and the help."""

from typing import Literal, NamedTuple, TypeAlias


def translatable(message: str) -> str:
    """Marks a label for the catalogues. Whoever shows it translates it."""
    return message


Kind: TypeAlias = Literal[
    "button",
    "question",
    "coach",
    "setting",
    "room",
    "device",
    "other",
    "history",
    "touch",
    "terminal",
]


class Command(NamedTuple):
    name: str
    label: str
    kind: Kind
    key: str = ""
    takes: Literal["", "number", "switch", "name", "text", "code"] = ""


_ALL = (
    # The eleven buttons, in the order in which they stand.
    Command("deal", translatable("Deal"), "button", "d"),
    Command("hit", translatable("Hit"), "button", "h"),
    Command("stand", translatable("Stand"), "button", "s"),
    Command("double", translatable("Double"), "button", "x"),
    Command("split", translatable("Split"), "button", "p"),
    Command("surrender", translatable("Surrender"), "button", "u"),
    Command("new-credits", translatable("New credits"), "button", "n"),
    Command("repeat", translatable("Repeat"), "button", "r"),
    Command("status", translatable("Read status"), "button", "t"),
    Command("lower", translatable("Lower bet"), "button", "j"),
    Command("raise", translatable("Raise bet"), "button", "k"),
    Command("hand", translatable("My hand"), "question", "m"),
    Command("dealer", translatable("Dealer"), "question", "c"),
    Command("credits", translatable("Credits"), "question", "b"),
    Command("turn", translatable("Whose turn"), "question", "w"),
    Command("advice", translatable("Advice"), "question", "a"),
    Command("why", translatable("Why?"), "coach", "y"),
    Command("statistics", translatable("Statistics"), "other"),
    Command("earlier", translatable("Earlier announcement"), "history", "i"),
    Command("later", translatable("Later announcement"), "history", "o"),
    Command("bet", translatable("Bet"), "other", takes="number"),
    Command("hint", translatable("Hint"), "setting", takes="switch"),
    Command("beginner", translatable("Beginner hints"), "setting", takes="switch"),
    Command("correct", translatable("Corrections instead of the hint"), "setting", takes="switch"),
    Command("short", translatable("Short announcements"), "setting", takes="switch"),
    Command("results-only", translatable("Only how others' hands end"), "setting", takes="switch"),
    Command("digits", translatable("Digits and short card names"), "setting", takes="switch"),
    Command("talk", translatable("Talk"), "setting", takes="switch"),
    Command("who", translatable("Who is here"), "room"),
    Command("say", translatable("Say"), "room", takes="text"),
    Command("phrase", translatable("Ready phrase"), "room", takes="number"),
    Command("messages", translatable("Messages"), "room"),
    Command("mute", translatable("Mute"), "room", takes="name"),
    Command("unmute", translatable("Unmute"), "room", takes="name"),
    Command("nudge", translatable("Nudge"), "room", "g"),
    Command("sit-out", translatable("Sit out"), "room"),
    Command("sit-in", translatable("Sit in"), "room"),
    Command("bench", translatable("Sit them out"), "room", takes="name"),
    Command("computer", translatable("Hand to the computer"), "room", takes="name"),
    Command("remove", translatable("Remove from the room"), "room", takes="name"),
    Command("lock", translatable("Lock the room"), "room"),
    Command("unlock", translatable("Unlock the room"), "room"),
    Command("leave", translatable("Leave room"), "room"),
    Command("transfer", translatable("Another phone"), "device", takes="code"),
    Command("confirm", translatable("Confirm"), "device"),
    Command("read-hand", "", "touch", takes="number"),
    Command("read-seat", "", "touch", takes="number"),
    Command("help", translatable("Commands"), "terminal", "?"),
    Command("quit", translatable("Quit"), "terminal", "q"),
)
COMMANDS = {command.name: command for command in _ALL}

PHRASES = (
    translatable("Hello!"),
    translatable("Good luck!"),
    translatable("Well played!"),
    translatable("Bad luck!"),
    translatable("Thank you!"),
    translatable("Back in a moment."),
)
"""Numbered from 1 in messages and in the store, so a new one goes at the end."""


def of_kind(*kinds: str) -> list[Command]:
    return [command for command in _ALL if command.kind in kinds]
