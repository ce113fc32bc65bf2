"""The engine's one door: (table, command, clock, draw) gives (table, events) or a refusal."""

from msgspec import Struct

from blackjack.engine import company, play, presence, seating
from blackjack.engine.allowed import allowed_moves, refusal, wanted_bet
from blackjack.engine.cards import Draw
from blackjack.engine.clock import Clock
from blackjack.engine.draft import Draft
from blackjack.engine.events import BetChanged, Event, Refilled
from blackjack.engine.hand import MOVES, Move
from blackjack.engine.member import START_CREDITS
from blackjack.engine.refusal import Refusal
from blackjack.engine.table import Position, Table


class Action(Struct, frozen=True):
    """Something that a player pressed."""

    player: str
    name: str
    position: Position | None = None
    """The hand that a move was pressed for."""
    number: int = 0
    """The round that Deal was pressed for, the amount of a bet, or a ready phrase."""
    other: str = ""
    """The player that it is about, or what is said."""


class ComputerMove(Struct, frozen=True):
    move: Move


class Join(Struct, frozen=True):
    player: str
    name: str
    watch: bool = False


class Stir(Struct, frozen=True):
    """A player pressed something, if only a read-out."""

    player: str


class Contact(Struct, frozen=True):
    """A player's first visible client came, or their last one went."""

    player: str
    present: bool


class Forget(Struct, frozen=True):
    """One who has left wants no trace of them kept."""

    player: str


class Wake(Struct, frozen=True):
    """A deadline may have passed."""


Command = Action | ComputerMove | Join | Stir | Contact | Forget | Wake


def apply(
    table: Table, command: Command, clock: Clock, draw: Draw
) -> tuple[Table, list[Event]] | Refusal:
    draft = Draft(table, clock, draw)
    refused = None
    match command:
        case Action():
            refused = _staleness(table, command) or _act(draft, command)
        case ComputerMove(move):
            hand = table.hand_in_turn
            assert hand is not None and table.is_computers_turn
            assert move in allowed_moves(hand, table.members[hand.player].credits)
            play.make_move(draft, move, by_computer=True)
        case Join(player, name, watch):
            refused = seating.join(draft, player, name, watch=watch)
        case Stir(player):
            presence.stir(draft, player)
        case Contact(player, present):
            (presence.regain_contact if present else presence.lose_contact)(draft, player)
        case Forget(player):
            seating.forget(draft, player)
        case Wake():
            presence.wake(draft)
    if refused:
        return refused
    play.deal_if_ready(draft)
    seating.offer_seats(draft)
    return draft.table, draft.events


def _staleness(table: Table, action: Action) -> Refusal | None:
    """A move fits only the hand that it was pressed for, and Deal only a round still to come."""
    if not table.has(action.player):
        return None
    if action.name in MOVES:
        stale = action.position != table.position(action.player)
    else:
        stale = action.name == "deal" and action.number <= table.rounds and not table.hand_in_turn
    return Refusal.STALE if stale else None


def _act(draft: Draft, action: Action) -> Refusal | None:
    player, name = action.player, action.name
    if refused := refusal(draft.table, player, name, action.number, action.other):
        return refused
    match name:
        case "hit" | "stand" | "double" | "split" | "surrender":
            play.make_move(draft, name, by_computer=False)
        case "deal":
            play.pledge(draft, player)
        case "new-credits":
            draft.change_member(player, credits=START_CREDITS)
            draft.events.append(Refilled(player, START_CREDITS))
        case "lower" | "raise" | "bet":
            bet = wanted_bet(draft.table.members[player], name, action.number)
            draft.change_member(player, bet=bet)
            draft.events.append(BetChanged(player, bet))
        case _:
            company.act(draft, player, name, action.other, action.number)
    return None
