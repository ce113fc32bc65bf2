"""Rounds at a table: stakes leave the credits, turns pass, and winnings come back."""

from blackjack.engine import round as rounds
from blackjack.engine.allowed import allowed_moves, open_choice
from blackjack.engine.company import excuse_the_host
from blackjack.engine.draft import Draft
from blackjack.engine.events import Dealt, Played, Pledged, Settled, Turn
from blackjack.engine.hand import Move
from blackjack.engine.round import Round
from blackjack.engine.table import excuse


def pledge(draft: Draft, player: str) -> None:
    member = draft.change_member(player, pledge=draft.table.members[player].stake, resting=False)
    draft.events.append(Pledged(player, member.pledge, draft.table.awaited))


def deal_if_ready(draft: Draft) -> None:
    table = draft.table
    if table.hand_in_turn or table.awaited:
        return
    players = [member for member in table.seated if member.pledge]
    if not players:
        return
    round_ = rounds.deal([(member.id, member.pledge) for member in players], draft.draw)
    for member in players:
        draft.change_member(member.id, credits=member.credits - member.pledge)
    draft.change(rounds=table.rounds + 1)
    reduced = tuple(member.id for member in players if member.pledge < member.bet)
    excused = {m.id: why for m in table.seated if not m.pledge and (why := excuse(m))}
    draft.events.append(Dealt(round_.hands, round_.dealer[0], reduced, excused))
    _go_on(draft, round_, last_player=None)


def make_move(draft: Draft, move: Move, *, by_computer: bool) -> None:
    table = draft.table
    hand = table.hand_in_turn
    assert table.round is not None and hand is not None
    member = table.members[hand.player]
    choice = open_choice(table)
    assert choice is not None
    if move in ("double", "split"):
        draft.change_member(member.id, credits=member.credits - hand.stake)
    if by_computer and member.lost_at is not None:
        draft.change_member(member.id, covered=(*member.covered, move))
    round_, moved, completed = rounds.play(table.round, move, draft.draw)
    draft.events += [Played(move, moved, choice, by_computer), *completed]
    _go_on(draft, round_, last_player=member.id)


def _go_on(draft: Draft, round_: Round, last_player: str | None) -> None:
    draft.change(round=round_)
    excuse_the_host(draft)
    hand = round_.hand_in_turn
    if hand is None:
        _settle(draft, round_)
        return
    begins = hand.player != last_player
    if begins:
        draft.change(turn_since=draft.clock.now, taken_over=None)
    member = draft.table.members[hand.player]
    moves = allowed_moves(hand, member.credits)
    draft.events.append(Turn(hand, round_.dealer[0], moves, begins, member.absent))


def _settle(draft: Draft, round_: Round) -> None:
    credits = {}
    for player in dict.fromkeys(hand.player for hand in round_.hands):
        member, hands = draft.table.members[player], round_.hands_of(player)
        net = sum(hand.net(round_.dealer) for hand in hands)
        credits[player] = member.credits + sum(hand.stake for hand in hands) + net
        draft.change_member(
            player,
            credits=credits[player],
            last_net=net,
            pledge=0,
            seat=None if member.leaving else member.seat,
            leaving=False,
        )
    draft.change(taken_over=None)
    draft.events.append(Settled(draft.table.rounds, round_.dealer, round_.hands, credits))
