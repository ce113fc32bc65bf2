"""`blackjack serve`."""

import asyncio
import logging
import socket
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import click

from blackjack.cli import flags
from blackjack.cli.listen import home_network_address, listen, url_of
from blackjack.service.options import Options
from blackjack.service.service import Service
from blackjack.store.database import Unavailable, Unusable
from blackjack.store.sqlite import Sqlite
from blackjack.store.store import open_store
from blackjack.terminal.lines import write_line


@click.command()
@flags.flag("--host", metavar="H", help="The address to listen on.  [default: 127.0.0.1]")
@flags.flag("--port", type=click.IntRange(0, 65535), metavar="P", default=8000, help="0 picks one.")
@flags.data_flag
@flags.cards_flag
@flags.flag("--lan", is_flag=True, help="Listen on the home network, and print a QR code.")
@flags.flag("--public-url", metavar="URL", help="The address to put in invitations.")
@flags.flag(
    "--absence-seconds",
    type=click.FloatRange(0, 86400, min_open=True),
    metavar="N",
    default=60,
    help="How long a table waits for an absent player.",
)
def serve(
    host: str | None,
    port: int,
    data: Path | None,
    cards: str | None,
    lan: bool,
    public_url: str | None,
    absence_seconds: float,
) -> None:
    """Serve the game's page."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    options = Options(absence_seconds, flags.arranged_ranks(cards, flags.system_language()))
    public_url = _checked_url(public_url) if public_url else None
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = listen(host, port)
    port = listener.getsockname()[1]
    lines, home_url = [f"Spoken Blackjack is at {url_of(host, port)}"], None
    if lan:
        address = home_network_address() if host in ("0.0.0.0", "::") else host
        home_url = url_of(address, port) if address else None
        lines += _home_network_lines(public_url or home_url)
    try:
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
            folder = flags.game_folder(data, cards)
            runner.run(_serve(listener, folder, options, public_url, home_url, lines))
    except Unusable as error:
        flags.fail(str(error))
    except Unavailable as error:
        flags.fail(f"Cannot use the database: {error}.")


async def _serve(
    listener: socket.socket,
    folder: Path | None,
    options: Options,
    public_url: str | None,
    home_url: str | None,
    lines: list[str],
) -> None:
    from blackjack.web.server import run_server
    from blackjack.web.site import Site

    store = await open_store(Sqlite(folder, serving=True))
    service = Service(store, options)
    try:
        await service.keeper.start()
        site = Site(service, public_url, home_url)
        await run_server(site, listener, lambda: write_line("\n".join(lines)))
    finally:
        await service.keeper.stop()
        await store.database.close()


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "win32":
        with suppress(ImportError):
            import uvloop

            return uvloop.new_event_loop()
    return asyncio.new_event_loop()


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    flags.fail("--public-url takes an address with no path, such as https://example.org", code=2)


def _home_network_lines(url: str | None) -> list[str]:
    from blackjack.web.qr import qr_text

    if url is None:
        return ["No home network was found. Give its address with --public-url."]
    return [f"Friends on this network open {url} or scan the QR code below.", qr_text(url)]
