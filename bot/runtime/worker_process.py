"""The program that a worker runs: a language and a pickled job in, and its pickled result out."""

import faulthandler
import logging
import os
import pickle
import sys
import threading
import time

from bot.rules.refusal import Refusal
from bot.rules.text.messages import LANGUAGE

DONE, FAILED, REFUSED, OUT_OF_MEMORY = 0, 1, 10, 11
"""Exit codes. Python itself ends with 1 on an exception that nothing catches."""

_ORPHAN_GRACE = 5


def watch_memory(limit: int) -> None:
    """End the process once it holds more bytes than this."""
    import psutil

    process = psutil.Process()
    while process.memory_info().rss <= limit:
        time.sleep(0.01)
    os._exit(OUT_OF_MEMORY)


def _cap(seconds: float, megabytes: int) -> None:
    # The bot keeps the time. This ends a worker whose bot was killed.
    faulthandler.dump_traceback_later(seconds + _ORPHAN_GRACE, exit=True)
    limit = megabytes << 20
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
    else:
        # macOS does not enforce those limits, and Windows has none.
        threading.Thread(target=watch_memory, args=(limit,), daemon=True).start()


def _work() -> int:
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    # Libraries log each flaw that they find in a file, without end.
    logging.disable()
    language, job = pickle.load(sys.stdin.buffer)
    LANGUAGE.set(language)
    try:
        code, result = DONE, job()
    except Refusal as refusal:
        code, result = REFUSED, str(refusal)
    pickle.dump(result, answer)
    answer.flush()
    return code


if __name__ == "__main__":
    _cap(float(sys.argv[1]), int(sys.argv[2]))
    try:
        os._exit(_work())
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
