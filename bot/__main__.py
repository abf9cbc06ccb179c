"""`python -m bot` is the same as `fudgebot`."""

from bot.cli import main

main()
