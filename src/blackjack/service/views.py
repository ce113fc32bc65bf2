"""The one function that makes a player's view, and so the one place that hides the hidden card."""

from functools import lru_cache

from blackjack.engine.allowed import allowed_actions
from blackjack.engine.cards import Card, is_blackjack
from blackjack.engine.hand import Hand
from blackjack.engine.member import Member
from blackjack.engine.table import Table
from blackjack.protocol.view import CardView, HandView, PersonView, Role, RoomView, SeatView, View
from blackjack.speech import people
from blackjack.speech.listener import Listener
from blackjack.speech.voice import Voice, voice_of
from blackjack.strategy.chart import recommend


def view_of(listener: Listener) -> View:
    table, voice, me = listener.table, listener.voice, listener.id
    member, round_, in_turn = table.members[me], table.round, table.hand_in_turn
    allowed = allowed_actions(table, me)
    recommended = None
    if round_ and in_turn and in_turn.player == me and listener.settings.shows_hint and allowed:
        recommended = recommend(in_turn.cards, round_.dealer[0], allowed)
    return View(
        credits=member.credits,
        bet=member.stake,
        allowed=allowed,
        recommended=recommended,
        in_round=in_turn is not None,
        next_round=table.rounds + 1,
        position=table.position(me),
        dealer=dealer_view(voice, round_.dealer_shown) if round_ else None,
        hands=tuple(
            [hand_view(voice, h, in_turn is not None, h is in_turn) for h in table.hands_of(me)]
        ),
        room=_room_view(table, voice, member) if table.is_room else None,
    )


def dealer_view(voice: Voice, shown: tuple[Card, ...]) -> HandView:
    cards = [_card_view(voice, card) for card in shown]
    hidden = len(shown) == 1
    if hidden:
        cards.append(CardView(None, voice.say("hidden card")))
    total = _written(voice).total(shown, is_open=hidden, is_blackjack=is_blackjack(shown))
    return HandView(tuple(cards), voice.say("Total: {total}", total=total))


def hand_view(voice: Voice, hand: Hand, in_round: bool, in_turn: bool) -> HandView:
    state = people.hand_state(_written(voice), hand, in_round=in_round)
    if hand.part and in_turn:
        total = voice.say("In play: {total}", total=state)
    else:
        total = voice.say("Total: {total}", total=state)
    return HandView(tuple([_card_view(voice, card) for card in hand.cards]), total, in_turn)


@lru_cache(maxsize=1024)
def _card_view(voice: Voice, card: Card) -> CardView:
    return CardView(card, voice.full_name(card))


def _written(voice: Voice) -> Voice:
    """On the screen, totals are digits."""
    return voice_of(voice.language, True)


def _room_view(table: Table, voice: Voice, me: Member) -> RoomView:
    seated = {member.seat: member for member in table.seated}
    seats = [_seat_view(table, voice, seat, seated.get(seat)) for seat in range(table.seats)]
    # One who has no seat is shown every seat; the others' own is under Your hand.
    rows = tuple([row for row in seats if row.seat != me.seat])
    host = table.host
    present = tuple([_person_view(table, voice, m, host) for m in table.seated + table.watchers])
    role: Role = "watching" if me.watching else "resting" if me.resting else "playing"
    return RoomView(table.id, rows, present, me.name, role, host == me.id, table.locked)


def _seat_view(table: Table, voice: Voice, seat: int, member: Member | None) -> SeatView:
    if member is None:
        return SeatView(seat, "", voice.say("Free seat"))
    held, hand_in_turn = table.hands_of(member.id), table.hand_in_turn
    in_turn = hand_in_turn is not None and hand_in_turn.player == member.id
    totals = [people.hand_state(_written(voice), h, in_round=bool(hand_in_turn)) for h in held]
    state = [
        voice.series(totals) if totals else "",
        voice.say("playing") if in_turn else "",
        people.standing(voice, table, member),
    ]
    faces = tuple([hand.cards for hand in held])
    return SeatView(seat, member.name, ", ".join(filter(None, state)), faces, in_turn)


def _person_view(table: Table, voice: Voice, member: Member, host: str | None) -> PersonView:
    facts = [voice.say("listening") if member.watching else voice.credits(member.credits)]
    if member.id == host:
        facts.append(voice.say("host"))
    if member.absent or member.leaving or member.resting:
        facts.append(people.standing(voice, table, member))
    return PersonView(member.name, ", ".join(facts))
