"""What a running client keeps beside its cogs: turns, limits, workers and command sync."""
