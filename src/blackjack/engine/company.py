"""What people do besides playing: talk, sit out, nudge, and host.

The game hurries nobody, so a host can move a person who has walked away out of the table's
way. That person may be the host. So a nudge also starts a minute for the host, and one who
presses nothing in it, while the table stands still, is passed over until they do.
"""

from blackjack.engine import presence, seating
from blackjack.engine.draft import Draft
from blackjack.engine.events import Hosted, Muted, Noted, Nudged, Said

BARRED_SECONDS = 3600
"""How long one who was removed stays out."""
_MOST_MUTED = 50


def act(draft: Draft, player: str, name: str, other: str, number: int) -> None:
    """Carry out an allowed action. `other` is whom it is about, or what is said."""
    table = draft.table
    match name:
        case "say" | "phrase":
            draft.events.append(Said(player, other, number if name == "phrase" else 0))
        case "mute" | "unmute":
            rest = tuple(each for each in table.members[player].muted if each != other)
            muted = (*rest, other)[-_MOST_MUTED:] if name == "mute" else rest
            draft.change_member(player, muted=muted)
            draft.events.append(Muted(player, other, name == "mute"))
        case "leave":
            seating.leave(draft, player)
            draft.events.append(Noted(player, "left"))
            presence.note_new_host(draft, was=table.host)
        case "sit-out":
            _rest(draft, player)
            draft.events.append(Noted(player, "resting"))
        case "sit-in" if table.members[player].watching:
            seating.take_seat(draft, player)
        case "sit-in":
            draft.change_member(player, resting=False)
            draft.events.append(Noted(player, "rested"))
        case "nudge":
            host = table.host
            if host and host != player and table.members[host].nudged_at is None:
                draft.change_member(host, nudged_at=draft.clock.now)
            draft.events.append(Nudged(player, table.holding_up(besides=player)))
        case "bench" | "computer" | "remove" | "lock" | "unlock":
            _host(draft, name, other)
            draft.events.append(Hosted(player, name, other))
        case _:
            raise ValueError(f"Unknown action: {name!r}")


def excuse_the_host(draft: Draft) -> None:
    """The table has moved on, so the host had no need to answer a nudge."""
    for member in draft.table.seated:
        if member.nudged_at is not None:
            draft.change_member(member.id, nudged_at=None)


def _host(draft: Draft, deed: str, other: str) -> None:
    if deed in ("lock", "unlock"):
        draft.change(locked=deed == "lock")
    elif deed == "remove":
        draft.change_member(other, barred_until=draft.clock.now + BARRED_SECONDS)
        seating.leave(draft, other)
    else:
        if deed == "bench":
            _rest(draft, other)
        if deed == "computer" or draft.table.hand_in_turn:
            draft.change_member(other, autoplay=True)


def _rest(draft: Draft, player: str) -> None:
    """A hand that is already dealt must still be played."""
    pledge = draft.table.members[player].pledge if draft.table.hand_in_turn else 0
    draft.change_member(player, resting=True, pledge=pledge)
