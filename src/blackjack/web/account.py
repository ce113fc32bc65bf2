"""The page from which a player deletes their data."""

from starlette.responses import Response

from blackjack.service.players import new_token
from blackjack.web.visit import Visit, page, see


@page
async def delete(visit: Visit) -> Response:
    if visit.request.method != "POST":
        return visit.render("delete.html")
    await visit.service.accounts.erase(visit.profile.id)
    visit.token = new_token()
    return see("/?notice=deleted")
