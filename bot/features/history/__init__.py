"""Reading and correcting the past: the log, undo, luck and adjustments."""
