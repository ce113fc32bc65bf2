"""The game in plain lines, for screen readers, braille displays and programs."""
