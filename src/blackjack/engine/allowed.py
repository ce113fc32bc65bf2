"""What may be done now, and why not. Refusals, inactive buttons and the hint all ask here."""

from functools import lru_cache

from blackjack.engine.events import Choice
from blackjack.engine.hand import MOVES, Hand, Move
from blackjack.engine.member import BET_STEP, MAX_BET, MIN_BET, START_CREDITS, Member
from blackjack.engine.refusal import Refusal
from blackjack.engine.table import Table

BETTING = ("deal", "new-credits", "lower", "raise", "bet")
_OF_THE_HOST = ("bench", "computer", "remove", "lock", "unlock")
_ABOUT_A_PERSON = ("mute", "unmute", "bench", "computer", "remove")


def refusal(
    table: Table, player: str, action: str, amount: int = MIN_BET, other: str = ""
) -> Refusal | None:
    """Why this player may not press this now, or None if they may."""
    member = table.members.get(player)
    if member is None or not member.is_inside:
        return Refusal.NOT_IN_ROOM
    if action not in BETTING and action not in MOVES:
        return _company_refusal(table, member, action, other) if table.is_room else Refusal.SOLO
    if member.watching:
        return Refusal.WATCHING
    hand = table.hand_in_turn
    if action in BETTING:
        if hand is None:
            return _betting_refusal(member, action, amount)
        if action == "deal":
            return Refusal.DEAL_IN_ROUND
        return Refusal.REFILL_IN_ROUND if action == "new-credits" else Refusal.BET_IN_ROUND
    if hand is None:
        if member.pledge:
            return Refusal.WAITING
        return Refusal.NO_CREDITS if member.is_broke else Refusal.NO_ROUND
    if hand.player == player:
        return move_refusal(hand, member.credits, action)
    if not member.pledge:
        return Refusal.NOT_DEALT_IN
    return Refusal.NOT_YOUR_TURN if table.open_hand(player) else Refusal.HAND_FINISHED


def allowed_actions(table: Table, player: str) -> tuple[str, ...]:
    hand = table.hand_in_turn
    if hand is None:
        member = table.members[player]
        return (
            _allowed_bets(member.credits, member.bet, member.pledge)
            if member.seat is not None
            else ()
        )
    if hand.player != player or not table.has(player):
        return ()
    return allowed_moves(hand, table.members[player].credits)


@lru_cache(maxsize=4096)
def _allowed_bets(credits: int, bet: int, pledge: int) -> tuple[str, ...]:
    member = Member("", credits=credits, bet=bet, pledge=pledge)
    return tuple([action for action in BETTING if not _betting_refusal(member, action, MIN_BET)])


def open_choice(table: Table) -> Choice | None:
    """The decision that the table is waiting for."""
    hand = table.hand_in_turn
    if hand is None or table.round is None:
        return None
    moves = allowed_moves(hand, table.members[hand.player].credits)
    return Choice(hand.cards, table.round.dealer[0], moves)


def allowed_moves(hand: Hand, credits: int) -> tuple[Move, ...]:
    return tuple([move for move in MOVES if not move_refusal(hand, credits, move)])


def move_refusal(hand: Hand, credits: int, move: str) -> Refusal | None:
    if move == "double":
        if len(hand.cards) > 2:
            return Refusal.DOUBLE_LATE
        if credits < hand.stake:
            return Refusal.DOUBLE_CREDITS
    elif move == "split":
        if hand.part:
            return Refusal.SPLIT_AGAIN
        if not hand.is_pair:
            return Refusal.SPLIT_LATE if len(hand.cards) > 2 else Refusal.SPLIT_UNEQUAL
        if credits < hand.stake:
            return Refusal.SPLIT_CREDITS
    elif move == "surrender":
        if hand.part:
            return Refusal.SURRENDER_SPLIT
        if len(hand.cards) > 2:
            return Refusal.SURRENDER_LATE
    return None


def wanted_bet(member: Member, action: str, amount: int) -> int:
    return {"lower": member.stake - BET_STEP, "raise": member.stake + BET_STEP}.get(action, amount)


def _betting_refusal(member: Member, action: str, amount: int) -> Refusal | None:
    if action == "new-credits":
        return Refusal.ENOUGH_CREDITS if member.credits >= START_CREDITS else None
    if member.pledge:
        return Refusal.WAITING if action == "deal" else Refusal.BET_FIXED
    if member.is_broke:
        return Refusal.NO_CREDITS
    if action == "deal":
        return None
    bet = wanted_bet(member, action, amount)
    if bet % BET_STEP or not MIN_BET <= bet <= MAX_BET:
        limits = {"lower": Refusal.BET_LOWEST, "raise": Refusal.BET_HIGHEST}
        return limits.get(action, Refusal.BET_INVALID)
    return Refusal.BET_CREDITS if bet > member.credits else None


def _company_refusal(table: Table, member: Member, action: str, other: str) -> Refusal | None:
    if action in _OF_THE_HOST and table.host != member.id:
        return Refusal.NOT_HOST
    if action in _ABOUT_A_PERSON and not table.has(other):
        return Refusal.NO_SUCH_PERSON
    if action in _ABOUT_A_PERSON and other == member.id:
        return Refusal.NOT_YOURSELF
    match action:
        case "sit-out" if member.watching:
            return Refusal.WATCHING
        case "sit-out" if member.resting:
            return Refusal.RESTING_ALREADY
        case "sit-in" if member.watching:
            return None if table.has_seat_for(member.id) else Refusal.NO_FREE_SEAT
        case "sit-in" if not member.resting:
            return Refusal.PLAYING_ALREADY
        case "nudge" if not table.holding_up(besides=member.id):
            return Refusal.NOBODY_AWAITED
        case "bench" | "computer" if other not in table.holding_up(besides=member.id):
            return Refusal.NOT_AWAITED
        case "lock" if table.locked:
            return Refusal.LOCKED_ALREADY
        case "unlock" if not table.locked:
            return Refusal.UNLOCKED_ALREADY
    return None
