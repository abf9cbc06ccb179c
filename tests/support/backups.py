"""A campaign to its file and back in one call each, with the whole log in memory."""

from bot.formats.campaign_file import Backup, open_campaign


def export_campaign(campaign, log):
    backup = Backup(campaign)
    for summary in log:
        backup.add(summary)
    return backup.export()


def read_campaign(data, identity, guild, seat):
    """Return the campaign in a file, and its log."""
    entries = []
    return open_campaign(data, identity, guild, seat, entries.append), entries
