"""Moved to `house_rules`."""

from bot.rules.sheet.house_rules import setting_key as setting_key
