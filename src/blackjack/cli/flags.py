"""Flags that several commands share, and one-line failures."""

import locale
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click
import platformdirs
from click.core import ParameterSource

from blackjack.cli.cards import BadCards, read_cards
from blackjack.speech.catalogue import LANGUAGES, choose_language
from blackjack.speech.voice import voice_of

F = TypeVar("F", bound=Callable[..., Any])


def flag(name: str, *other_names: str, **settings: Any) -> Callable[[F], F]:
    """An option that can also be given as an environment variable: --port is BLACKJACK_PORT."""
    variable = "BLACKJACK_" + name.removeprefix("--").replace("-", "_").upper()
    return click.option(name, *other_names, envvar=variable, show_envvar=True, **settings)


data_flag = flag(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Where the game is kept. By default, your data folder.",
)
cards_flag = flag(
    "--cards",
    metavar="LIST",
    help='The next cards to be drawn: "A 5 6 K", or @FILE. Without --data, nothing is saved.',
)
language_flag = flag(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="By default, your system's language.",
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")


def fail(line: str, code: int = 1) -> NoReturn:
    click.echo(line, err=True)
    sys.exit(code)


def was_typed(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def default_folder() -> Path:
    return platformdirs.user_data_path("spoken-blackjack", appauthor=False)


def game_folder(data: Path | None, cards: str | None) -> Path | None:
    """None means that nothing is saved: arranged cards must not touch the real credits."""
    if data and (cards is None or was_typed("data") or not was_typed("cards")):
        return data.expanduser()
    return default_folder() if cards is None else None


def arranged_ranks(cards: str | None, language: str) -> str:
    try:
        return "" if cards is None else read_cards(cards, voice_of(language))
    except BadCards as error:
        fail(str(error), code=2)


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return choose_language(value.replace(":", ","))
    # Windows sets none of those, and names its locales in words, such as "Romanian_Romania".
    words = (locale.getlocale()[0] or "").partition("_")[0]
    return choose_language(locale.normalize(words))
