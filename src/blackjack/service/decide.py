"""From a stored table and a command to the next stored table. Nothing here waits or writes."""

from collections.abc import Iterator

from msgspec.structs import replace

from blackjack.engine.allowed import open_choice
from blackjack.engine.clock import Clock
from blackjack.engine.commands import Action, Command, ComputerMove, Contact, Join, apply
from blackjack.engine.events import Event
from blackjack.engine.refusal import Refusal
from blackjack.engine.table import Table
from blackjack.player.text import distinct_name
from blackjack.service.refused import Refused
from blackjack.service.shoe import Shoe
from blackjack.speech.people import reserved_names
from blackjack.store.record import Record, part
from blackjack.strategy.odds import hinted

PRESSES_KEPT = 8


def decide(
    record: Record,
    command: Command | None,
    press_id: str | None,
    contacts: frozenset[tuple[str, str]],
    clock: Clock,
    shoe: Shoe,
) -> tuple[Record, list[Event]]:
    """Changes of presence come first, then the command, then the computer's moves.

    Gives the same record back if nothing has changed.
    """
    table, events = record.table, []
    if isinstance(command, Join):
        taken = [m.name for m in table.seated + table.watchers if m.id != command.player]
        command = replace(command, name=distinct_name(command.name, taken + reserved_names()))
    commands = [*_changes_of_contact(table, contacts), *([command] if command else [])]
    while commands or table.is_computers_turn:
        outcome = apply(table, commands.pop(0) if commands else _hinted(table), clock, shoe.draw)
        if isinstance(outcome, Refusal):
            raise Refused(outcome)
        table = outcome[0]
        events += outcome[1]
    deadline = clock.deadline(table)
    unchanged = table is record.table and contacts == record.contacts
    if unchanged and not events and deadline == record.deadline:
        return record, events
    presses = record.presses
    if press_id and isinstance(command, Action):
        presses = {player: ids for player, ids in presses.items() if player in table.members}
        presses[command.player] = (*presses.get(command.player, ()), press_id)[-PRESSES_KEPT:]
    game, talk = part(events)
    after = replace(
        record,
        table=table,
        version=record.version + 1,
        presses=presses,
        contacts=contacts,
        deadline=deadline,
        arranged=shoe.place,
        told=record.told + bool(game),
        talked=record.talked + bool(talk),
    )
    return after, events


def _changes_of_contact(table: Table, contacts: frozenset[tuple[str, str]]) -> Iterator[Command]:
    if table.is_room:
        present = {player for player, _ in contacts}
        for member in table.members.values():
            if (member.lost_at is None) != (member.id in present) and member.is_inside:
                yield Contact(member.id, member.id in present)


def _hinted(table: Table) -> ComputerMove:
    choice = open_choice(table)
    assert choice is not None
    return ComputerMove(hinted(choice))
