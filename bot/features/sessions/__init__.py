"""Sessions, notes, awards and recaps."""
