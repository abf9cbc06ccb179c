"""Install a built wheel and the last commit's git URL, with no pins, and play the demo of each."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.browser import open_page  # noqa: E402

# Neither the checkout's code nor its pins may reach an install.
CLEAN = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PIP_CONSTRAINT")}


def run(*command: object, folder: Path) -> None:
    subprocess.run(list(map(str, command)), cwd=folder, env=CLEAN, check=True)


def install_and_play(address: str, folder: Path) -> None:
    folder.mkdir()
    run(sys.executable, "-m", "venv", "venv", folder=folder)
    programs = folder / "venv" / "bin"
    quickly = ("--quiet", "--no-compile", "--disable-pip-version-check")
    run(programs / "pip", "install", *quickly, f"fudgebot[demo] @ {address}", folder=folder)
    command = [programs / "fudgebot", "demo"]
    with subprocess.Popen(
        command, cwd=folder, env=CLEAN, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            url = next((line.split()[1] for line in demo.stdout if line.startswith("Open ")), None)
            assert url, f"the demo from {address} did not start"
            with open_page(url) as page:
                card = page.slash("roll", what="Good")
            result = re.search(r"Good → \w+", card)
            assert result, card
        finally:
            demo.terminate()
    assert demo.returncode == 0, f"the demo from {address} did not stop cleanly"
    print(f"{address}: {result[0]}", flush=True)


with TemporaryDirectory(prefix="fudgebot-installs-") as name:
    scratch = Path(name)
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch, folder=ROOT)
    install_and_play(next(scratch.glob("*.whl")).as_uri(), scratch / "wheel")
    # An older pip takes no address without a host.
    repository = ROOT.as_uri().replace("file://", "git+file://localhost", 1)
    install_and_play(repository, scratch / "git")
