"""Logs that are safe to paste into a bug report: no token, no password, nothing a player typed."""

import logging
import re
import time
import traceback
import warnings
from collections.abc import Iterable

log = logging.getLogger(__name__)

_REPLY_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
_QUOTE_NOBODY = (OSError, ImportError)
"""Errors whose messages come from the system. Any other may quote a sheet."""


def _format_traceback(error: BaseException | None, *, quoting: bool) -> str:
    """Return a traceback, causes first. Without `quoting`, it leaves out what each error says."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return "\n".join(
        "".join(traceback.format_tb(each.__traceback__))
        + type(each).__name__
        + (f": {each}" if quoting or isinstance(each, _QUOTE_NOBODY) else "")
        for each in reversed(chain)
    )


class Discreet(logging.Formatter):
    def __init__(self, secrets: Iterable[str | None], *, starting: bool = False) -> None:
        super().__init__()
        self.starting = starting
        """Whether no player can have typed anything yet, so that errors may be quoted."""
        self._secrets = list(filter(None, secrets))

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.name == "asyncio":
            # It goes on to show the arguments of the call, and the error with its message.
            text = re.split(r"[(\n]", text)[0]
        if record.exc_info:
            text += "\n" + _format_traceback(record.exc_info[1], quoting=self.starting)
        elif self.starting and (error := getattr(record, "error", None)):
            text += f"{type(error).__name__}: {error}"
        text = _REPLY_TOKEN.sub(r"\1***", text)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        return f"{when} {record.levelname} {record.name}: {text}"


def _log_warning(
    _: object, category: type[Warning], filename: str, lineno: int, *__: object
) -> None:
    log.warning("%s at %s:%d", category.__name__, filename, lineno)


def end_start_up() -> None:
    """Stop quoting errors, since players can type from now on."""
    for handler in logging.getLogger().handlers:
        if isinstance(handler.formatter, Discreet):
            handler.formatter.starting = False


def start_logging(level: str, *secrets: str | None) -> None:
    """Log to standard error. Libraries never log at debug, where they print whole payloads."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(secrets, starting=True))
    ours = logging.getLevelNamesMapping()[level]
    logging.basicConfig(level=max(ours, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord").setLevel(max(ours, logging.INFO))
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(ours)
    warnings.showwarning = _log_warning  # type: ignore[assignment]
