"""Sentences about talk, nudges and what the host does."""

from blackjack.engine.events import Hosted, Muted, Nudged, Said
from blackjack.protocol.commands import PHRASES, translatable
from blackjack.speech.listener import Listener
from blackjack.speech.voice import together

_DONE_TO_ANOTHER = {
    "bench": translatable("The host has sat {name} out."),
    "computer": translatable("The host has stopped waiting for {name}."),
    "remove": translatable("The host has removed {name}."),
    "lock": translatable("The room is locked."),
    "unlock": translatable("The room is open again."),
}
_DONE_TO_ME = {
    "bench": translatable("The host has sat you out. To play again, press Sit in."),
    "computer": translatable("The host has stopped waiting for you. Press anything to play again."),
}


def hosted(listener: Listener, event: Hosted) -> str:
    about_me = event.other == listener.id and event.deed in _DONE_TO_ME
    message = (_DONE_TO_ME if about_me else _DONE_TO_ANOTHER)[event.deed]
    return listener.voice.say(message, name=listener.name(event.other))


def ask_removal(listener: Listener, player: str) -> str:
    return listener.voice.say(
        "Remove {name} from the room for an hour?", name=listener.name(player)
    )


def muted(listener: Listener, event: Muted) -> str:
    if event.player != listener.id:
        return ""
    name = listener.name(event.other)
    if event.on:
        return listener.voice.say("You no longer hear messages from {name}.", name=name)
    return listener.voice.say("You hear messages from {name} again.", name=name)


def nudged(listener: Listener, event: Nudged) -> str:
    voice, name = listener.voice, listener.name(event.player)
    if listener.id in event.awaited:
        what_now = (
            voice.say("It's your turn.")
            if listener.table.hand_in_turn
            else voice.say("Press Deal.")
        )
        return together(voice.say("{name} is waiting for you.", name=name), what_now)
    names = listener.names(event.awaited)
    if event.player == listener.id:
        return voice.say("You nudge {names}.", names=names)
    return voice.say("{name} nudges {names}.", name=name, names=names)


def said(listener: Listener, event: Said) -> str:
    """Empty if the listener does not want to hear it, or its author has deleted their data."""
    voice, members = listener.voice, listener.table.members
    text = voice.say(PHRASES[event.phrase - 1]) if event.phrase else event.text
    if event.player == listener.id:
        return voice.say("You say: {text}", text=text)
    author = members.get(event.player)
    unwanted = not listener.settings.talk or event.player in members[listener.id].muted
    if unwanted or not (author and author.name):
        return ""
    return voice.say("{name} says: {text}", name=author.name, text=text)
