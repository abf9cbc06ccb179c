"""Making, importing, approving and keeping characters and NPCs."""
