"""Who is in which channel, and speaking as a character."""
