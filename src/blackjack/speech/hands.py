"""Phrases about hands and results, shared by announcements and read-outs."""

from blackjack.engine.cards import DEALER_STANDS, Card, count, is_blackjack
from blackjack.engine.hand import Hand
from blackjack.speech.voice import Voice


def total(voice: Voice, hand: Hand, *, in_round: bool = True) -> str:
    """`in_round` is false once the round is over, when even an unplayed hand is finished."""
    is_open = in_round and hand.is_open
    return voice.total(hand.cards, is_open=is_open, is_blackjack=hand.is_blackjack)


def described(voice: Voice, hand: Hand, *, in_round: bool = True) -> str:
    """The cards, then the total. A split hand that awaits its second card has no total yet."""
    if len(hand.cards) == 1:
        return voice.card(hand.cards[0])
    return f"{voice.cards(hand.cards)}, {total(voice, hand, in_round=in_round)}"


def of_split(voice: Voice, hand: Hand, description: str) -> str:
    if hand.part == 1:
        return voice.say("First hand: {hand}.", hand=description)
    return voice.say("Second hand: {hand}.", hand=description)


def own(voice: Voice, hand: Hand, *, in_round: bool = True) -> str:
    description = described(voice, hand, in_round=in_round)
    if hand.part:
        return of_split(voice, hand, description)
    return voice.say("You have {hand}.", hand=description)


def dealer_shows(voice: Voice, up: Card) -> str:
    return voice.say("Dealer shows {card}.", card=voice.card(up))


def dealer_total(voice: Voice, cards: tuple[Card, ...]) -> str:
    return voice.total(cards, is_open=False, is_blackjack=is_blackjack(cards))


def dealer_has(voice: Voice, cards: tuple[Card, ...]) -> str:
    return voice.say(
        "Dealer has {hand}.", hand=f"{voice.cards(cards)}, {dealer_total(voice, cards)}"
    )


def dealer_plays(voice: Voice, cards: tuple[Card, ...]) -> str:
    if len(cards) == 2:
        return dealer_has(voice, cards)
    first = cards[:2]
    start = voice.total(first, is_open=count(first)[0] < DEALER_STANDS)
    return voice.say(
        "Dealer has {hand}; draws {cards}, {total}.",
        hand=f"{voice.cards(first)}, {start}",
        cards=voice.drawn(cards[2:]),
        total=dealer_total(voice, cards),
    )


def own_result(voice: Voice, nets: list[int]) -> str:
    if len(nets) == 2:
        return f"{_first_result(voice, nets[0])}, {_second_result(voice, nets[1])}."
    if nets[0] > 0:
        return voice.say("You win {amount}.", amount=nets[0])
    return voice.say("You lose {amount}.", amount=-nets[0]) if nets[0] else voice.say("Tie.")


def past_result(voice: Voice, net: int) -> str:
    if net > 0:
        return voice.say("you won {amount}", amount=net)
    return voice.say("you lost {amount}", amount=-net) if net else voice.say("a tie")


def others_result(voice: Voice, name: str, net: int) -> str:
    if net > 0:
        return voice.say("{name} wins {amount}.", name=name, amount=net)
    if net < 0:
        return voice.say("{name} loses {amount}.", name=name, amount=-net)
    return voice.say("{name} ties.", name=name)


def _first_result(voice: Voice, net: int) -> str:
    if net > 0:
        return voice.say("The first hand wins {amount}", amount=net)
    if net < 0:
        return voice.say("The first hand loses {amount}", amount=-net)
    return voice.say("The first hand ties")


def _second_result(voice: Voice, net: int) -> str:
    if net > 0:
        return voice.say("the second wins {amount}", amount=net)
    if net < 0:
        return voice.say("the second loses {amount}", amount=-net)
    return voice.say("the second ties")
