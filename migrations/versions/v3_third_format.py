"""Bodies in the third format. Older bodies are upgraded as they are read."""

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """No table changes."""
