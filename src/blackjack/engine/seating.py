"""Coming and going: seats, absence, and the computer's takeover."""

from msgspec.structs import replace

from blackjack.engine.allowed import Refusal
from blackjack.engine.draft import Draft
from blackjack.engine.events import Noted
from blackjack.engine.member import Member

FORMER_MEMBERS_KEPT = 100
"""A room remembers the credits of this many people who left, which bounds its size."""


def join(draft: Draft, player: str, name: str) -> Refusal | None:
    table = draft.table
    member = table.members.get(player, Member(player))
    if member.is_inside:
        return None
    # Contact starts with the first client, so one who never connects becomes absent.
    member = replace(member, lost_at=draft.clock.now, absent=False, covered=())
    if member.leaving:
        _place(draft, replace(member, leaving=False))
        draft.events.append(Noted(player, "stayed"))
    elif table.free_seats:
        _place(draft, replace(member, name=name, seat=table.free_seats[0]))
        draft.events.append(Noted(player, "joined"))
    else:
        return Refusal.ROOM_FULL
    return None


def leave(draft: Draft, player: str) -> None:
    member = draft.table.members[player]
    if draft.table.hand_in_turn and member.pledge:
        draft.change_member(player, leaving=True)
    else:
        _place(draft, replace(member, seat=None, pledge=0))
    draft.events.append(Noted(player, "left"))


def forget(draft: Draft, player: str) -> None:
    """A hand still to be finished needs its member, who then stays, nameless."""
    members = draft.table.members
    if player in members and members[player].leaving:
        draft.change_member(player, name="")
    elif player in members:
        draft.change(members={other: m for other, m in members.items() if other != player})


def lose_contact(draft: Draft, player: str) -> None:
    if draft.table.has(player) and draft.table.members[player].lost_at is None:
        draft.change_member(player, lost_at=draft.clock.now)


def regain_contact(draft: Draft, player: str) -> None:
    if draft.table.has(player) and (member := draft.table.members[player]).lost_at is not None:
        draft.change_member(player, lost_at=None, absent=False, covered=())
        if member.absent:
            draft.events.append(Noted(player, "returned"))


def wake(draft: Draft) -> None:
    """Carry out whatever has fallen due."""
    clock, in_round = draft.clock, draft.table.hand_in_turn is not None
    for member in draft.table.members.values():
        due = clock.absent_at(member)
        if due is not None and due <= clock.now:
            draft.change_member(member.id, absent=True, pledge=member.pledge if in_round else 0)
            draft.events.append(Noted(member.id, "absent"))
    due = clock.takeover_at(draft.table)
    if due is not None and due <= clock.now and (hand := draft.table.hand_in_turn):
        draft.change(taken_over=hand.player)


def _place(draft: Draft, member: Member) -> None:
    """Put a member in the table's order: by seat, then the rest, latest first."""
    others = [other for other in draft.table.members.values() if other.id != member.id]
    seats = draft.table.seats
    ordered = sorted([member, *others], key=lambda m: seats if m.seat is None else m.seat)
    draft.change(members={m.id: m for m in ordered[: seats + FORMER_MEMBERS_KEPT]})
