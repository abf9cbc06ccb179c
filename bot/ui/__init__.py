"""Everything that faces Discord but is no command: cards, buttons, forms and errors."""
