"""What one player may see of a table, with its words in their language."""

from typing import Literal, TypeAlias

from msgspec import Struct

Role: TypeAlias = Literal["playing", "resting", "watching"]


class CardView(Struct, frozen=True):
    face: str | None
    """Rank and suit, such as "KH"; None for the hidden card."""
    name: str


class HandView(Struct, frozen=True):
    cards: tuple[CardView, ...]
    total: str
    in_turn: bool = False


class SeatView(Struct, frozen=True):
    seat: int
    name: str
    state: str
    faces: tuple[tuple[str, ...], ...] = ()
    in_turn: bool = False


class PersonView(Struct, frozen=True):
    name: str
    text: str


class RoomView(Struct, frozen=True):
    code: str
    seats: tuple[SeatView, ...]
    """Every seat but the player's own."""
    people: tuple[PersonView, ...]
    name: str
    """The player's own, with its number if it got one."""
    role: str
    """A `Role`; but a client must take one that a later server adds."""
    host: bool
    locked: bool


class View(Struct, frozen=True):
    credits: int
    bet: int
    allowed: tuple[str, ...]
    recommended: str | None
    in_round: bool
    next_round: int
    position: tuple[int, int, int] | None
    dealer: HandView | None
    hands: tuple[HandView, ...]
    room: RoomView | None = None
    practice: str | None = None
    """In Practice, how much is mastered; it stands in place of the credits and the bet."""


class Preferences(Struct, frozen=True):
    """The settings that a client, not the server, acts on."""

    language: str
    sounds: bool
    volume: int
    vibration: bool
    cursor: bool
    keys: bool
    history: bool
    questions: bool
    voice: bool
    voice_name: str
    voice_rate: int
