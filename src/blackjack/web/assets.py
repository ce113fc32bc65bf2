"""The page's files, held in memory under an address that changes whenever any of them does."""

import hashlib
from importlib.resources import files
from pathlib import PurePath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

# Not the system's table of types: on Windows it often calls JavaScript plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def _contents(package: str, folder: str) -> dict[str, bytes]:
    entries = sorted((files(package) / folder).iterdir(), key=lambda entry: entry.name)
    return {entry.name: entry.read_bytes() for entry in entries if entry.is_file()}


_FILES = _contents("blackjack.web", "static")
BUILD = hashlib.sha256(
    b"".join(
        [
            *_FILES.values(),
            *_contents("blackjack.web", "templates").values(),
            *_contents("blackjack.speech", "locales").values(),
        ]
    )
).hexdigest()[:10]


def asset_url(name: str) -> str:
    return f"/static/{BUILD}/{name}"


async def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _FILES or PurePath(name).suffix not in _TYPES:
        raise HTTPException(404)
    current = request.path_params["build"] == BUILD
    caching = "public, max-age=31536000, immutable" if current else "no-store"
    kind = _TYPES[PurePath(name).suffix]
    return Response(_FILES[name], headers={"Cache-Control": caching}, media_type=kind)


async def service_worker(request: Request) -> Response:
    """At the root, as a worker controls only what lies below it. Each build is a new worker."""
    script = _FILES["worker.js"].replace(b"{build}", BUILD.encode())
    return Response(script, headers={"Cache-Control": "no-cache"}, media_type=_TYPES[".js"])
