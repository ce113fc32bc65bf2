"""The rules: immutable values and pure functions, with no I/O, clock, chance or words."""
