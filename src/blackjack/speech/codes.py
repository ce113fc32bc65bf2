"""Codes and commands, as people type, dictate or paste them."""

import re
import unicodedata
from functools import cache

from blackjack.player.text import fold
from blackjack.speech.catalogue import LANGUAGES
from blackjack.speech.voice import voice_of

ROOM_DIGITS = 6
_IN_LINK = re.compile(r"/room/(\d+)")


def read_code(text: str, digits: int = ROOM_DIGITS) -> str | None:
    """The code in the text, or None if it does not hold exactly one."""
    text = fold(text)
    if link := _IN_LINK.search(text):
        text = link[1]
    found = []
    for token in re.findall(r"\d|[^\W\d_]+", text):
        digit = unicodedata.decimal(token) if token.isdecimal() else _digit_words().get(token)
        if digit is not None:
            found.append(str(digit))
        elif 0 < len(found) < digits:  # Words may stand around a code, but not inside it.
            return None
    return "".join(found) if len(found) == digits else None


@cache
def _digit_words() -> dict[str, int]:
    return {fold(voice_of(lang).number(n)): n for lang in LANGUAGES for n in range(10)}


def plain_words(text: str) -> list[str]:
    """The words of a typed command, without letter case, diacritics or punctuation."""
    return re.findall(r"[^\W_]+", fold(text))
