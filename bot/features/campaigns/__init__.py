"""Starting and running a campaign, and its house rules."""
