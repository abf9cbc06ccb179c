"""The commands. Each opens a table, asks it for one thing, and posts the outcome."""
