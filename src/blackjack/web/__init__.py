"""HTTP and WebSocket transport, and the page. No rule, total or game sentence lives here."""
