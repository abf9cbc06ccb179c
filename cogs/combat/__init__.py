"""Attacks, defenses, fights and turns."""
