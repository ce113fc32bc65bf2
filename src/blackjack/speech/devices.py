"""Sentences about carrying a game to another device, and about confirming."""

from blackjack.speech.voice import Voice, digit_by_digit, together


def transfer_code(voice: Voice, code: str) -> str:
    spelt = f"{digit_by_digit(code[:4])}, {digit_by_digit(code[4:])}"
    return voice.say("Your code is {code}. It works once, for ten minutes.", code=spelt)


def transferred(voice: Voice) -> str:
    return voice.say("Your game is now on this device too.")


def ask_replacing(voice: Voice) -> str:
    return voice.say("Replace the game on this device for good?")


def how_to_confirm(voice: Voice, question: str) -> str:
    return together(question, voice.say("If so, press Confirm."))
