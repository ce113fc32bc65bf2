"""From a typed line to a command."""

import re
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from blackjack.protocol.commands import COMMANDS, PHRASES, Command, of_kind
from blackjack.speech.catalogue import LANGUAGES
from blackjack.speech.codes import plain_words
from blackjack.speech.voice import Voice, voice_of

_LONGEST_LINE = 600  # Far beyond any command or message, yet small enough to send.
_LONGEST_NAME_IN_WORDS = 8


class Typed(NamedTuple):
    name: str
    number: int = 0
    text: str = ""


class NotUnderstood(Exception):
    """Carries the answer, in the player's language."""


def parse(line: str, voice: Voice) -> Typed:
    words = line[:_LONGEST_LINE].split()
    # In Romanian the hint's name is also the everyday word for help.
    if _plain(line) in (voice_of(language).say_as("typed", "help") for language in LANGUAGES):
        return Typed("help")
    for count in range(min(len(words), _LONGEST_NAME_IN_WORDS), 0, -1):
        spelling = _spellings().get(_plain(" ".join(words[:count])))
        if count > 1 and not plain_words(words[count - 1]):  # It begins the text: say :)
            continue
        if spelling and (spelling.command.takes or count == len(words)):
            return _with_argument(spelling.command, " ".join(words[count:]), voice)
    if not words:
        raise NotUnderstood(voice.say("Type a command, or help for the list."))
    nearest = _nearest(words, voice)
    raise NotUnderstood(voice.say("Unknown command. Did you mean {command}?", command=nearest))


def help_text(voice: Voice, in_room: bool) -> str:
    kinds = ["button", "other", "question", "coach", "setting", "room", "device", "terminal"]
    kinds = [kind for kind in kinds if in_room or kind != "room"]
    lines = [voice.say("Type one command a line: its name or its letter.")]
    for command in (command for kind in kinds for command in of_kind(kind)):
        forms = [_usage(command, command.name, voice), command.key]
        lines.append(f"{voice.label(command.name)}: {', '.join(filter(None, forms))}")
        if command.name == "phrase":
            lines += [f"{voice.say(text)} phrase {n}" for n, text in enumerate(PHRASES, 1)]
    return "\n".join(lines)


class _Spelling(NamedTuple):
    command: Command
    shown: str
    language: str | None


@cache
def _spellings() -> dict[str, _Spelling]:
    typed = [command for command in COMMANDS.values() if command.kind not in ("touch", "history")]
    spellings = [_Spelling(command, command.name, None) for command in typed]
    for language in LANGUAGES:
        voice = voice_of(language)
        spellings += [_Spelling(c, voice.label(c.name).lower(), language) for c in typed]
    spellings += [_Spelling(command, command.key, None) for command in typed if command.key]
    spellings += [_Spelling(COMMANDS["lower"], "-", None), _Spelling(COMMANDS["raise"], "+", None)]
    return {_plain(spelling.shown): spelling for spelling in reversed(spellings)}


def _plain(text: str) -> str:
    return " ".join(plain_words(text)) or text


def _with_argument(command: Command, argument: str, voice: Voice) -> Typed:
    if command.takes == "number":
        if re.fullmatch(r"[+-]?\d{1,9}", argument):
            return Typed(command.name, number=int(argument))
    elif command.takes == "switch":
        for spoken in map(voice_of, LANGUAGES):
            on = (spoken.say_as("typed", "on"), spoken.say_as("typed", "yes"))
            off = (spoken.say_as("typed", "off"), spoken.say_as("typed", "no"))
            if _plain(argument) in map(_plain, on + off):
                return Typed(
                    command.name, text="on" if _plain(argument) in map(_plain, on) else "off"
                )
    elif argument or command.takes in ("", "code"):
        return Typed(command.name, text=argument)
    usage = _usage(command, command.name, voice)
    raise NotUnderstood(voice.say("Type it like this: {usage}.", usage=usage))


def _usage(command: Command, word: str, voice: Voice) -> str:
    match command.takes:
        case "number":
            return f"{word} {1 if command.name == 'phrase' else 50}"
        case "code":
            return voice.say("{low} or {high}", low=word, high=f"{word} 1234 5678")
        case "switch":
            return voice.say("{low} or {high}", low=f"{word} on", high=f"{word} off")
        case "name":
            return f"{word} Ana"
        case "text":
            return f"{word} {voice.say_as('typed', 'your message')}"
    return word


def _nearest(words: list[str], voice: Voice) -> str:
    """Only suggested, never carried out: a guess must not take a card."""
    whole, first = _plain(" ".join(words))[:40], _plain(words[0])[:40]

    def likeness(item: tuple[str, _Spelling]) -> tuple[float, bool]:
        ratio = max(SequenceMatcher(None, typed, item[0]).ratio() for typed in (whole, first))
        return ratio, item[1].language is None

    candidates = [
        (plain, spelling)
        for plain, spelling in _spellings().items()
        if len(plain) > 1 and spelling.language in (None, voice.language)
    ]
    return max(candidates, key=likeness)[1].shown
