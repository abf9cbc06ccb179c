"""The games, as pure functions on frozen values."""
