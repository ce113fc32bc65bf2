"""The chart as a few rules: rows that are played alike, and the up cards for each move."""

from itertools import groupby
from typing import NamedTuple

from blackjack.engine.hand import Move
from blackjack.strategy.chart import CHART, ROWS, UP_CARDS, Cell, Kind


class Rule(NamedTuple):
    values: tuple[int, ...]
    """The totals, or the pair's card, that it is for."""
    cases: dict[tuple[Move, ...], tuple[int, ...]]
    """The up cards for each play: a move, then what to do if it is not allowed, unless Hit."""
    otherwise: Move | None


def play_of(cell: Cell) -> tuple[Move, ...]:
    """A pair that cannot be split is played as its total, so that needs no saying."""
    moves = CHART[cell]
    return moves if moves == ("double", "stand") else moves[:1]


def rules_of(kind: Kind) -> list[Rule]:
    def plays(value: int) -> list[tuple[Move, ...]]:
        return [play_of(Cell(kind, value, up)) for up in UP_CARDS]

    rules = []
    for row, values in groupby(ROWS[kind], plays):
        cases = {
            play: tuple(up for up, other in zip(UP_CARDS, row, strict=True) if other == play)
            for play in row
        }
        rest = next((play for play in cases if len(cases) == 1 or play == ("hit",)), None)
        rest = rest or (("stand",) if ("stand",) in cases else None)
        if rest:
            del cases[rest]
        rules.append(Rule(tuple(values), cases, rest[0] if rest else None))
    return rules
