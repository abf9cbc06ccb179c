"""How fast the bot answers, as ratios within one run. See docs/performance.md."""
