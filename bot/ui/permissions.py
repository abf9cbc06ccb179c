"""The channel permissions that the bot uses, and what it uses each for."""

from dataclasses import dataclass

from discord import Thread

from bot.ui.host import Interaction


@dataclass(frozen=True, slots=True)
class Need:
    flag: str
    name: str
    """As Discord's settings spell it."""
    purpose: str

    def met(self, interaction: Interaction) -> bool:
        """A direct message has no permissions to lack."""
        return interaction.guild_id is None or getattr(interaction.app_permissions, self.flag)


ATTACH_FILES = Need("attach_files", "Attach Files", "to send charts, logs and exports")
VIEW_CHANNEL = Need(
    "view_channel", "View Channel", "to update the live board and mark cards that are undone"
)
PIN_MESSAGES = Need("pin_messages", "Pin Messages", "to pin the live party board")
SEND_MESSAGES = Need("send_messages", "Send Messages", "to post results where all can see them")
SEND_IN_THREADS = Need(
    "send_messages_in_threads", "Send Messages in Threads", SEND_MESSAGES.purpose
)


def needs(interaction: Interaction) -> tuple[Need, ...]:
    """What the bot asks for in this channel. In a thread, Discord ignores Send Messages."""
    sending = SEND_IN_THREADS if isinstance(interaction.channel, Thread) else SEND_MESSAGES
    return VIEW_CHANNEL, sending, ATTACH_FILES, PIN_MESSAGES
