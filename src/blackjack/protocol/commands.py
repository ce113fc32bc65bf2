"""The one table of commands, behind the buttons, the keys, the terminal's words and the help."""

from typing import Literal, NamedTuple


def translatable(message: str) -> str:
    """Marks a label for the catalogues. Whoever shows it translates it."""
    return message


class Command(NamedTuple):
    name: str
    label: str
    kind: Literal[
        "button", "question", "coach", "setting", "room", "other", "history", "touch", "terminal"
    ]
    key: str = ""
    takes: Literal["", "number", "switch", "name", "text"] = ""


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
    Command("who", translatable("Who is here"), "room"),
    Command("leave", translatable("Leave room"), "room"),
    Command("read-hand", "", "touch", takes="number"),
    Command("read-seat", "", "touch", takes="number"),
    Command("help", translatable("Commands"), "terminal", "?"),
    Command("quit", translatable("Quit"), "terminal", "q"),
)
COMMANDS = {command.name: command for command in _ALL}


def of_kind(*kinds: str) -> list[Command]:
    return [command for command in _ALL if command.kind in kinds]
