"""A folder for each feature, with its pure commands and the facts that they record."""
