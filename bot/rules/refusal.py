"""The one way to say no."""


class Refusal(Exception):
    """A request that changes nothing. Its text names the cause and what to type instead."""


def within(value: int, lowest: int, highest: int, what: str) -> int:
    """Return `value`, or refuse it by stating the range."""
    if not lowest <= value <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}, not {value:,}.")
    return value
