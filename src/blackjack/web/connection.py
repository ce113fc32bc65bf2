"""One WebSocket, from its hello to its end."""

import asyncio
from contextlib import nullcontext, suppress

from msgspec.structs import replace
from starlette.websockets import WebSocket, WebSocketDisconnect

from blackjack.protocol.messages import (
    ClientMessage,
    Goodbye,
    Hello,
    Ping,
    Pong,
    Press,
    ServerMessage,
    Update,
    Visibility,
    encode,
    from_client,
    is_nested_beyond,
)
from blackjack.service.limits import Allowance
from blackjack.service.refused import Refused
from blackjack.service.session import Client, Session
from blackjack.speech.refusals import Problem, reason
from blackjack.speech.voice import voice_of
from blackjack.web.assets import BUILD
from blackjack.web.site import site_of
from blackjack.web.visitor import address_of, language_of, token_of

_HELLO_SECONDS = 10
_BURST_SECONDS = 4


async def serve_socket(socket: WebSocket) -> None:
    if site_of(socket).is_own_page(socket):
        await Connection(socket).run()
    else:
        await socket.close()


class Connection:
    """Reads in one task and writes in another, so a client that does not read stalls nobody."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._service = site_of(socket).service
        self._metrics = site_of(socket).metrics
        self._limits = self._service.host.options.limits
        self._pace = Allowance(_BURST_SECONDS * self._limits.commands, _BURST_SECONDS)
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._session: Session | None = None
        self._ending = False
        self._reading: asyncio.Timeout | None = None

    async def run(self) -> None:
        await self._socket.accept()
        writer = asyncio.create_task(self._write())
        try:
            with self._service.places.one_for(address_of(self._socket)):
                await self._read()
        except Refused as refused:
            voice = self._session.voice if self._session else voice_of(language_of(self._socket))
            self.send(Goodbye(refused.why.value, reason(voice, refused.why), refused.passes))
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            self._end()
            if self._session:
                await self._session.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(writer, 1)

    def send(self, message: ServerMessage) -> None:
        if self._ending:
            return
        if isinstance(message, Update) and message.kind == "summary":
            message = replace(message, build=BUILD)
        self._outbox.put_nowait(encode(message))
        if isinstance(message, Goodbye) or self._outbox.qsize() > self._limits.unread_messages:
            self._end()

    def _end(self) -> None:
        if not self._ending:
            self._ending = True
            self._outbox.put_nowait(None)
            # Only a wait for the next message is cut short, never a command on its way to disk.
            if self._reading and not self._reading.expired():
                self._reading.reschedule(0)

    async def _read(self) -> None:
        socket, token = self._socket, token_of(self._socket)
        hello = await self._receive(_HELLO_SECONDS)
        if not isinstance(hello, Hello):
            raise Refused(Problem.BAD_MESSAGE)
        if token is None:
            raise Refused(Problem.NO_TOKEN)
        client = Client(token, language_of(socket), address_of(socket), self.send)
        session = self._session = await self._service.connect(client, hello)
        while session and not self._ending:
            await self._handle(session, await self._receive(None))

    async def _handle(self, session: Session, message: ClientMessage) -> None:
        if not self._pace.spend():
            if not isinstance(message, Press):
                raise Refused(Problem.TOO_FAST)
            session.refuse(Refused(Problem.TOO_FAST), message.id)
            await asyncio.sleep(1 / self._limits.commands / 2)  # A flood cannot take the CPU.
            return
        match message:
            case Press():
                with self._metrics.press_seconds.time() if self._metrics else nullcontext():
                    await session.press(message)
            case Visibility(visible):
                await session.set_visible(visible)
            case Ping():
                self.send(Pong())
            case Hello():
                raise Refused(Problem.BAD_MESSAGE)

    async def _receive(self, seconds: float | None) -> ClientMessage:
        try:
            async with asyncio.timeout(seconds) as self._reading:
                message = await self._socket.receive()
        finally:
            self._reading = None
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text = message.get("text") or ""
        if len(text.encode()) > self._limits.message_bytes:
            raise Refused(Problem.TOO_LARGE)
        if is_nested_beyond(text, self._limits.nesting):
            raise Refused(Problem.TOO_DEEP)
        try:
            return from_client(text)
        except ValueError as error:
            raise Refused(Problem.BAD_MESSAGE) from error

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The other end has closed.
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close()
