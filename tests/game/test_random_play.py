"""What holds whatever the cards and the presses."""

import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from blackjack.engine.cards import DECK, RANKS, shuffled
from blackjack.protocol.commands import of_kind
from blackjack.service.views import view_of
from blackjack.speech import readouts
from blackjack.speech.announcements import announce
from blackjack.speech.listener import Listener
from blackjack.speech.voice import voice_of
from blackjack.store import form
from tests.rigs.club import Club

PRESSES = [command.name for command in of_kind("button", "question")]
PRESSES += ["deal", "hit", "split", "stand", "double"] * 3 + ["bet 100", "short on", "beginner on"]


def worth(cards):
    values = [min(RANKS.index(card[0]) + 1, 10) for card in cards]
    return sum(values) + (10 if 1 in values and sum(values) <= 11 else 0)


def payout(hand, dealer):
    """The rules of payment, written again without the engine."""
    own, house = worth(hand.cards), worth(dealer)
    natural = own == 21 and len(hand.cards) == 2 and not hand.part
    if house == 21 and len(dealer) == 2:
        return 0 if natural else -hand.stake
    if natural or hand.ended_by == "surrender":
        return hand.stake * (1.5 if natural else -0.5)
    if own > 21 or house > 21:
        return -hand.stake if own > 21 else hand.stake
    return hand.stake * ((own > house) - (own < house))


@settings(max_examples=80)
@given(
    seed=st.integers(0, 2**32),
    ranks=st.sampled_from([RANKS, "A8TK", "A23"]),
    credits=st.sampled_from([15, 35, 120, 1000]),
)
def test_random_solo_play(seed, ranks, credits):
    chance = random.Random(seed)
    club = Club(" ".join(chance.choices(ranks, k=900)))
    games = [club.player(language).give(credits=credits) for language in ("ro", "en")]
    live, bank = games[0].session.live, credits
    for press in chance.choices(PRESSES, k=40):
        before = live.record
        for game in games:
            game.press(press)
            (said,) = game.hear()
            assert re.fullmatch(r"[^\W_a-z][^{}]*[.?]", said), said
            assert "  " not in said and " ." not in said
        table, view = live.table, games[0].view
        assert games[0].said != games[1].said or len(said) < 12
        if games[0].update.kind != "news":
            assert live.record is before
        elif press == "new-credits":
            bank = 1000
        elif games[0].update.log:
            bank += sum(payout(hand, table.round.dealer) for hand in table.round.hands)
        staked = sum(hand.stake for hand in table.round.hands) if view.in_round else 0
        assert 0 <= view.credits == bank - staked
        assert view.recommended in view.allowed if view.in_round else view.recommended is None
        assert form.load_record(form.dump_record(live.record)) == live.record
        if view.in_round:
            assert_the_hidden_card_is_secret(live, games[0].session)
    for batch in live.recent:
        assert form.load_events(form.dump_events(batch.events)) == batch.events
    club.close()


def assert_the_hidden_card_is_secret(live, session):
    """With any other hidden card, the player would see and hear just the same."""

    def shown(hidden):
        round_ = replace(live.table.round, dealer=(live.table.round.dealer[0], hidden))
        table = replace(live.table, round=round_)
        listener = Listener(session.player, voice_of("ro"), session.profile.settings, table)
        said = announce(listener, live.recent[-1].events)
        return view_of(listener), readouts.status(listener), readouts.dealer(listener), said

    assert shown("2C") == shown("9H") == shown(live.table.round.dealer[1])


@pytest.mark.parametrize("taken", [[], ["AH"] * 6 + ["KS"] * 3 + ["5D"]])
def test_the_draw_is_fair(taken):
    draw, draws = shuffled(random.Random(7).randrange), 200_000
    seen = Counter(draw(taken) for _ in range(draws))
    expected = {card: draws * (6 - taken.count(card)) / (312 - len(taken)) for card in DECK}
    assert all(expected[card] for card in seen)
    chi_squared = sum((seen[card] - n) ** 2 / n for card, n in expected.items() if n)
    assert 25 < chi_squared < 88  # The middle 99.8%, for 50 or 51 degrees of freedom.
