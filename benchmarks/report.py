"""Printing the figures."""


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def line(label: str, *cells: str) -> None:
    print(f"  {label:<44}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1_000:,.2f} ms"


def times(ratio: float) -> str:
    return f"{ratio:.2f}×"


def verdict(
    label: str, value: float, *, least: float = 0, most: float = 0, unit: str = "×"
) -> None:
    """A figure beside its target, which is either `least` or `most`."""
    miss = (least - value) / least if least else (value - most) / most
    target = f"at least {least:g}{unit}" if least else f"at most {most:g}{unit}"
    outcome = f"MISSED by {miss:.1%}" if miss > 0 else "met"
    line(label, f"{value:.2f}{unit}", f"   target {target}: {outcome}")
