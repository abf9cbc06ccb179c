"""Rolls, checks, contests, calls for a roll, and their odds."""
