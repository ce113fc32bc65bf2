"""The parts of one running service, as a session needs them."""

from typing import NamedTuple

from blackjack.service.accounts import Accounts
from blackjack.service.host import Host
from blackjack.service.players import Players
from blackjack.service.tables import Tables


class Parts(NamedTuple):
    host: Host
    players: Players
    tables: Tables
    accounts: Accounts
