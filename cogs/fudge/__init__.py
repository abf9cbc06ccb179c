"""What only Fudge has."""
