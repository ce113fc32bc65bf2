"""Questions to the analyser. It is imported on the first one, as NumPy is slow to load."""

from typing import NamedTuple

from blackjack.engine.cards import POINTS
from blackjack.engine.events import Choice
from blackjack.engine.hand import Move
from blackjack.strategy.chart import UP_CARDS, recommend

_ROUNDING = 1e-9


class Odds(NamedTuple):
    """With only the hand and the up card out of the shoe, and no Blackjack for the dealer."""

    values: dict[Move, float]
    """What each allowed move wins on average, for each credit of the hand's stake."""
    bust: float
    """The chance that the next card takes the hand over."""
    dealer: tuple[float, ...]
    """The chances that the dealer ends on 17, 18, 19, 20, 21, or goes over."""

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)


def odds_of(choice: Choice) -> Odds:
    from blackjack.strategy.analyser import ROW, analysis

    answers = analysis(POINTS[choice.up])
    row = ROW[tuple(sorted(POINTS[card] for card in choice.cards))]
    hit, stand, double, bust = answers.values[row].tolist()
    split = answers.splits[POINTS[choice.cards[0]]]
    values = {"hit": hit, "stand": stand, "double": double, "split": split, "surrender": -0.5}
    allowed = {move: values[move] for move in choice.moves}
    return Odds(allowed, bust, tuple(answers.outcomes[row].tolist()))


def house_edge() -> float:
    from blackjack.strategy import analyser

    return analyser.house_edge()


def prepare() -> None:
    """Work everything out, so that no later question has to wait."""
    from blackjack.strategy.analyser import analysis

    for up in UP_CARDS:
        analysis(up)


def hinted(choice: Choice) -> Move:
    return recommend(choice.cards, choice.up, choice.moves)


def cost_of(choice: Choice, move: Move) -> float:
    """What a move gives up against the chart's, for each credit staked; 0 if it is as good."""
    advised = hinted(choice)
    if move == advised:
        return 0.0
    values = odds_of(choice).values
    cost = values[advised] - values[move]
    return cost if cost > _ROUNDING else 0.0
