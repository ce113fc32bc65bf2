"""The terminal's tokens: one for local play, and one for each server."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from blackjack.service.players import is_token, new_token


def token_for(folder: Path, server: str | None) -> str:
    """The same folder always gives the same token, and so the same player."""
    name = hashlib.sha256(server.encode()).hexdigest()[:16] if server else "local"
    path = folder / "tokens" / name
    with suppress(FileNotFoundError):
        if is_token(token := path.read_text("ascii", "replace").strip()):
            return token
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    token, draft = new_token(), path.with_suffix(f".{os.getpid()}")
    with draft.open("w") as file:
        file.write(token)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    return token
