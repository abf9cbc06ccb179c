"""The parts of the random-play state machine.

Each module here subclasses `Evening` with the rules and invariants of one subject, and the machine
inherits from them all. There is no list to edit.
"""
