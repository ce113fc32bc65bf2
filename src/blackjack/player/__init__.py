"""A person: their name, settings and progress, as values."""
