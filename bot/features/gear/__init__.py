"""Gear, money and counters."""
