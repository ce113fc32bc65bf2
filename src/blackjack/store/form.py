"""The stored form, format 1: JSON, with every key named here.

These classes repeat the game's on purpose. The game's may be renamed or reshaped at will, and
then the conversion below changes. A key here is never renamed, removed or given a new meaning
without a new format and a migration; a new key needs a default.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, convert

from blackjack.engine import events as game
from blackjack.player.profile import Profile
from blackjack.store.database import Damaged
from blackjack.store.record import Record

T = TypeVar("T")


class _Form(Struct, frozen=True, omit_defaults=True):
    pass


class _Hand(_Form, frozen=True):
    player: str
    cards: tuple[str, ...]
    stake: int
    part: int = 0
    ended_by: str | None = None


class _Round(_Form, frozen=True):
    dealer: tuple[str, ...]
    hands: tuple[_Hand, ...]
    turn: int | None


class _Member(_Form, frozen=True):
    id: str
    name: str
    seat: int | None
    credits: int
    bet: int
    pledge: int = 0
    last_net: int | None = None
    lost_at: float | None = None
    absent: bool = False
    leaving: bool = False
    covered: tuple[str, ...] = ()
    arrived: int = 0
    watching: bool = False
    offered_at: float | None = None
    passed: bool = False
    resting: bool = False
    autoplay: bool = False
    nudged_at: float | None = None
    idle: bool = False
    muted: tuple[str, ...] = ()
    barred_until: float = 0.0


class _Table(_Form, frozen=True):
    id: str
    seats: int
    members: dict[str, _Member]
    round: _Round | None
    rounds: int
    turn_since: float
    taken_over: str | None = None
    creator: str | None = None
    locked: bool = False


class _Record(_Form, frozen=True):
    table: _Table
    version: int
    presses: dict[str, tuple[str, ...]]
    contacts: frozenset[tuple[str, str]]
    deadline: float | None = None
    arranged: tuple[str, int] | None = None
    told: int = 0
    talked: int = 0


class _Choice(_Form, frozen=True):
    cards: tuple[str, ...]
    up: str
    moves: tuple[str, ...]


class _Event(_Form, frozen=True):
    """Every kind of event has some of these keys."""

    player: str | None = None
    change: str | None = None
    amount: int | None = None
    awaited: tuple[str, ...] | None = None
    hand: _Hand | None = None
    hands: tuple[_Hand, ...] | None = None
    up: str | None = None
    reduced: tuple[str, ...] | None = None
    excused: dict[str, str] | None = None
    move: str | None = None
    choice: _Choice | None = None
    by_computer: bool | None = None
    moves: tuple[str, ...] | None = None
    begins: bool | None = None
    absent: bool | None = None
    number: int | None = None
    dealer: tuple[str, ...] | None = None
    credits: dict[str, int] | None = None
    other: str | None = None
    text: str | None = None
    phrase: int | None = None
    on: bool | None = None
    deed: str | None = None


_EVENT_KINDS: dict[str, type[game.Event]] = {
    "noted": game.Noted,
    "said": game.Said,
    "muted": game.Muted,
    "nudged": game.Nudged,
    "hosted": game.Hosted,
    "bet": game.BetChanged,
    "refilled": game.Refilled,
    "pledged": game.Pledged,
    "dealt": game.Dealt,
    "played": game.Played,
    "completed": game.Completed,
    "turn": game.Turn,
    "settled": game.Settled,
}
_KIND_OF_EVENT = {event: kind for kind, event in _EVENT_KINDS.items()}


class _Settings(_Form, frozen=True):
    """No defaults: changing a default in the game must not change what a player chose."""

    language: str
    hint: bool
    beginner: bool
    correct: bool
    short: bool
    results_only: bool
    digits: bool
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
    talk: bool


class _Decision(_Form, frozen=True):
    choice: _Choice
    move: str
    stake: int
    aided: bool


class _Lesson(_Form, frozen=True):
    cards: tuple[str, ...]
    up: str
    owed: int


class _Mistake(_Form, frozen=True):
    choice: _Choice
    move: str
    times: int
    cost: float


class _Progress(_Form, frozen=True):
    wins: int
    ties: int
    losses: int
    blackjacks: int
    net: int
    staked: int
    right: int
    wrong: int
    cost: float
    mistakes: tuple[_Mistake, ...]
    curve: tuple[int, ...]
    curve_step: int
    mastered: frozenset[str]
    lessons: dict[str, _Lesson]
    unjudged: tuple[_Decision, ...]


class _Question(_Form, frozen=True):
    number: int
    choice: _Choice
    answer: str | None


class _Profile(_Form, frozen=True):
    id: str
    version: int
    name: str
    settings: _Settings
    progress: _Progress
    question: _Question | None


_encode = msgspec.json.Encoder().encode


def dump_record(record: Record) -> str:
    return _encode(convert(record, _Record, from_attributes=True)).decode()


def load_record(text: str) -> Record:
    return _into(Record, _parse(text, _Record))


def dump_profile(profile: Profile) -> str:
    return _encode(convert(profile, _Profile, from_attributes=True)).decode()


def load_profile(text: str) -> Profile:
    return _into(Profile, _parse(text, _Profile))


def dump_events(events: Sequence[game.Event]) -> str:
    pairs = [(_KIND_OF_EVENT[type(e)], convert(e, _Event, from_attributes=True)) for e in events]
    return _encode(pairs).decode()


def load_events(text: str) -> tuple[game.Event, ...]:
    pairs = _parse(text, list[tuple[str, _Event]])
    if any(kind not in _EVENT_KINDS for kind, _ in pairs):
        raise Damaged("Unknown kind of event")
    return tuple(_into(_EVENT_KINDS[kind], event) for kind, event in pairs)


def _parse(text: str, form: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=form)
    except (msgspec.DecodeError, TypeError, RecursionError) as error:
        raise Damaged(str(error)) from error


def _into(kind: type[T], stored: Any) -> T:
    try:
        return convert(stored, kind, from_attributes=True)
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from error
