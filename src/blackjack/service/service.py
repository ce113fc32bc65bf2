"""The service's front door."""

from blackjack.engine.refusal import Refusal
from blackjack.player.practice import KINDS
from blackjack.player.profile import Profile
from blackjack.protocol.messages import PROTOCOL, Goodbye, Hello
from blackjack.service.accounts import Accounts
from blackjack.service.host import Host, solo_id
from blackjack.service.keeper import Keeper
from blackjack.service.limits import Places
from blackjack.service.lobby import Lobby
from blackjack.service.options import Options
from blackjack.service.parts import Parts
from blackjack.service.players import Players
from blackjack.service.practice import PracticeSession
from blackjack.service.refused import Refused, store_failures_refused
from blackjack.service.seat import TableSession
from blackjack.service.session import Client, Session
from blackjack.service.tables import Tables
from blackjack.speech.catalogue import LANGUAGES
from blackjack.speech.refusals import Problem, reason
from blackjack.speech.voice import voice_of
from blackjack.store.store import Store


class Service:
    def __init__(self, store: Store, options: Options) -> None:
        self.host = Host(store, options)
        self.players = Players(self.host)
        self.tables = Tables(self.host, self.players)
        self.lobby = Lobby(self.host, self.tables, self.players)
        self.accounts = Accounts(self.host, self.tables, self.players)
        self._parts = Parts(self.host, self.players, self.tables, self.accounts)
        self.places = Places(options.limits.connections)
        self.keeper = Keeper(self.host, self.tables, self.players)

    async def connect(self, client: Client, hello: Hello) -> Session | None:
        """Start a session, which sends its first update; or send a goodbye that says why not."""
        language = hello.language if hello.language in LANGUAGES else client.language
        try:
            if hello.protocol != PROTOCOL:
                raise Refused(Problem.BAD_PROTOCOL)
            profile = await self.players.identify(client.token)
            if hello.language is not None:
                chosen = {"language": hello.language}
                profile = await self.players.set_settings(profile.id, client.address, chosen)
            language = profile.settings.language or language
            if profile.settings.correct:
                await self.host.coach.ready()
            with store_failures_refused():
                return await self._begin(await self._session(client, profile, hello), hello)
        except Refused as refused:
            said = reason(voice_of(language), refused.why)
            client.send(Goodbye(refused.why.value, said, retry=refused.passes))
            return None

    async def _session(self, client: Client, profile: Profile, hello: Hello) -> Session:
        if hello.practice is not None:
            if hello.practice not in KINDS:
                raise Refused(Problem.BAD_MESSAGE)
            return PracticeSession(self._parts, client, profile, hello.practice)
        live = await self.tables.take(await self._table_id(client, profile, hello))
        if not live.table.has(profile.id):
            self.tables.release(live)
            raise Refused(Refusal.NOT_IN_ROOM)
        return TableSession(self._parts, client, profile, live)

    async def _begin(self, session: Session, hello: Hello) -> Session:
        try:
            await self.players.load(session.player)  # A setting may have changed while we waited.
            await session.begin(hello.visible, hello.after)
        except BaseException:
            await session.close()
            raise
        return session

    async def _table_id(self, client: Client, profile: Profile, hello: Hello) -> str:
        lobby, address = self.lobby, client.address
        if hello.create is not None:
            return await lobby.create(profile, hello.name or "", hello.create, address)
        if hello.room is None:
            return solo_id(profile.id)
        if hello.name is None:
            return (await lobby.find(profile, hello.room, address)).code
        return await lobby.join(profile, hello.name, hello.room, address, watch=hello.watch)
