"""Spoken Blackjack. The command line and the WebSocket protocol are public; modules are not."""
