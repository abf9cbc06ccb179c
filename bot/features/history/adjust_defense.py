"""Moved."""

from bot.features.history.adjust_attack import with_defenses

__all__ = ["with_defenses"]
