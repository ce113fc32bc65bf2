"""Coming and going: seats, watchers, and who is offered a free seat."""

from msgspec.structs import replace

from blackjack.engine.draft import Draft
from blackjack.engine.events import Noted
from blackjack.engine.member import Member
from blackjack.engine.refusal import Refusal

MOST_WATCHERS = 20
FORMER_MEMBERS_KEPT = 100
"""A room remembers the credits of this many people who left, which bounds its size."""


def join(draft: Draft, player: str, name: str, *, watch: bool) -> Refusal | None:
    table, now = draft.table, draft.clock.now
    known = table.members.get(player, Member(player))
    if known.is_inside:
        return None
    if now < known.barred_until:
        return Refusal.BARRED
    # Contact starts with the first client, so one who never connects becomes absent.
    member = replace(_returning(known), name=name, lost_at=now)
    if known.leaving:
        kept = {"seat": known.seat, "pledge": known.pledge, "arrived": known.arrived}
        _place(draft, replace(member, name=known.name or name, **kept))
        draft.events.append(Noted(player, "stayed"))
    elif table.locked:
        return Refusal.ROOM_LOCKED
    elif watch:
        return _watch(draft, member)
    elif table.has_seat_for(player):
        _seat(draft, replace(member, creator=member.creator or not table.members))
        draft.events.append(Noted(player, "joined"))
    else:
        return Refusal.ROOM_FULL
    return None


def take_seat(draft: Draft, player: str) -> None:
    _seat(draft, replace(draft.table.members[player], watching=False, offered_at=None))
    draft.events.append(Noted(player, "seated"))


def leave(draft: Draft, player: str) -> None:
    member = draft.table.members[player]
    if draft.table.hand_in_turn and member.pledge:
        draft.change_member(player, leaving=True)
    else:
        _place(draft, _returning(member))
    if not any(other.is_inside for other in draft.table.seated):
        draft.change(locked=False)  # Nobody is left who could unlock it.


def forget(draft: Draft, player: str) -> None:
    """A hand still to be finished needs its member, who then stays, nameless."""
    members = draft.table.members
    if player in members and members[player].leaving:
        draft.change_member(player, name="")
    elif player in members:
        draft.change(members={other: m for other, m in members.items() if other != player})


def offer_seats(draft: Draft) -> None:
    """Keep each free seat for a while for the present watcher who has waited longest."""
    watchers = draft.table.watchers
    if not watchers:
        return
    spare = len(draft.table.free_seats) - sum(w.is_offered for w in watchers)
    for watcher in watchers:
        if watcher.passed and not draft.table.free_seats:
            draft.change_member(watcher.id, passed=False)
        elif spare and not (watcher.is_offered or watcher.passed or watcher.absent):
            draft.change_member(watcher.id, offered_at=draft.clock.now)
            draft.events.append(Noted(watcher.id, "offered"))
            spare -= 1


def _watch(draft: Draft, member: Member) -> Refusal | None:
    watchers = draft.table.watchers
    if len(watchers) >= MOST_WATCHERS:
        away = [watcher for watcher in watchers if watcher.absent]
        if not away:
            return Refusal.WATCHERS_FULL
        leave(draft, min(away, key=lambda watcher: watcher.lost_at or 0).id)
    passed = draft.table.has_seat_for(member.id)  # One who chose to listen must not hold a seat.
    _place(draft, replace(member, watching=True, passed=passed, arrived=_next_arrival(draft)))
    draft.events.append(Noted(member.id, "watching"))
    return None


def _seat(draft: Draft, member: Member) -> None:
    _place(draft, replace(member, seat=draft.table.free_seats[0], arrived=_next_arrival(draft)))


def _returning(member: Member) -> Member:
    """What a room keeps of a person from one visit to the next."""
    return Member(
        member.id,
        member.name,
        credits=member.credits,
        bet=member.bet,
        last_net=member.last_net,
        creator=member.creator,
        muted=member.muted,
        barred_until=member.barred_until,
    )


def _next_arrival(draft: Draft) -> int:
    return 1 + max((member.arrived for member in draft.table.members.values()), default=0)


def _place(draft: Draft, member: Member) -> None:
    """Put a member in the table's order: by seat, watchers by arrival, the rest latest first."""

    def order(each: Member) -> tuple[int, int]:
        if each.seat is not None:
            return 0, each.seat
        return (1, each.arrived) if each.watching else (2, 0)

    others = [other for other in draft.table.members.values() if other.id != member.id]
    most = draft.table.seats + MOST_WATCHERS + FORMER_MEMBERS_KEPT
    draft.change(members={m.id: m for m in sorted([member, *others], key=order)[:most]})
