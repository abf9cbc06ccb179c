"""What only Fudge In Nomine has."""
