"""Durable storage: one set of queries over SQLite or PostgreSQL."""
