"""The bot's help, and its check of its own permissions."""
