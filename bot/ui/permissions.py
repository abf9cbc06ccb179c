"""The channel permissions that the bot uses, and what it uses each for."""

from dataclasses import dataclass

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
