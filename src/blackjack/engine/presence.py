"""Who is there: lost contact, absence, and whatever else falls due with time."""

from blackjack.engine.draft import Draft
from blackjack.engine.events import Noted


def lose_contact(draft: Draft, player: str) -> None:
    if draft.table.has(player) and draft.table.members[player].lost_at is None:
        draft.change_member(player, lost_at=draft.clock.now)


def regain_contact(draft: Draft, player: str) -> None:
    if draft.table.has(player) and (member := draft.table.members[player]).lost_at is not None:
        autoplay = member.autoplay and not member.absent  # Coming back is a sign of life too.
        draft.change_member(player, lost_at=None, absent=False, covered=(), autoplay=autoplay)
        if member.absent and not member.watching:
            draft.events.append(Noted(player, "returned"))


def stir(draft: Draft, player: str) -> None:
    """Any press shows that a person has not walked away."""
    if draft.table.has(player) and (member := draft.table.members[player]).seems_gone:
        host = draft.table.host
        draft.change_member(player, autoplay=False, idle=False, nudged_at=None)
        if member.autoplay:
            draft.events.append(Noted(player, "returned"))
        note_new_host(draft, host)


def note_new_host(draft: Draft, was: str | None) -> None:
    """Not used for absence: phones lock all evening, and the table would hear it each time."""
    if (host := draft.table.host) and host != was:
        draft.events.append(Noted(host, "hosting"))


def wake(draft: Draft) -> None:
    """Carry out whatever has fallen due."""
    clock, in_round = draft.clock, draft.table.hand_in_turn is not None
    for member in draft.table.members.values():
        if clock.is_past(clock.absent_at(member)):
            draft.change_member(member.id, absent=True, pledge=member.pledge if in_round else 0)
            if not member.watching:
                draft.events.append(Noted(member.id, "absent"))
        if clock.is_past(clock.minute_after(member.offered_at)):
            draft.change_member(member.id, offered_at=None, passed=True)
        if clock.is_past(clock.minute_after(member.nudged_at)):
            host = draft.table.host
            draft.change_member(member.id, nudged_at=None, idle=True)
            note_new_host(draft, host)
    if clock.is_past(clock.takeover_at(draft.table)) and (hand := draft.table.hand_in_turn):
        draft.change(taken_over=hand.player)
