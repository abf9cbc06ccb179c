"""One campaign in play: who is who, who may do what, and the journal of what changed."""
