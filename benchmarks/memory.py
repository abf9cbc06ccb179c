"""The most memory that a bot uses while it plays every stored campaign in turn."""

import asyncio
import sys
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.contenders import fudgebot, running, stock
from benchmarks.report import heading, line, milliseconds, verdict
from benchmarks.timing import alone
from benchmarks.world import World

CAMPAIGNS = 10_000
_STATUS = Path("/proc/self/status")


async def memory(folder: Path, campaigns: int = CAMPAIGNS) -> None:
    heading(f"{campaigns:,} campaigns, stored and played in turn")
    if sys.platform != "linux":
        line("Not measured: this needs Linux.")
        return
    path = await stock(folder / "many.db", World(campaigns))
    # A process of its own holds nothing but the bot and the wire.
    child = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        __name__,
        path.absolute(),
        str(campaigns),
        cwd=Path(__file__).parents[1],
    )
    if await child.wait():
        raise RuntimeError("The process that measures memory failed.")


def _peak() -> float:
    """The most resident memory so far, in MB. `getrusage` would count the parent's too."""
    [kibibytes] = (x.split()[1] for x in _STATUS.read_text().splitlines() if "VmHWM" in x)
    return int(kibibytes) * 1_024 / 1_000_000


async def _play(path: Path, world: World) -> None:
    async with running(fudgebot(path), world) as wire:
        line("Memory before the first command", f"{_peak():.0f} MB")
        took = [await alone(wire, attack) for attack in islice(world.attacks(), world.campaigns)]
    line(
        "An attack, nothing cached: median, slowest", *map(milliseconds, (median(took), max(took)))
    )
    verdict("Peak resident memory", _peak(), most=200, unit=" MB")


if __name__ == "__main__":
    asyncio.run(_play(Path(sys.argv[1]), World(int(sys.argv[2]))))
