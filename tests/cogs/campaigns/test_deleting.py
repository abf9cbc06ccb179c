"""A campaign is deleted only once its GM has the export."""

from cogs.campaigns import campaign_files


async def test_the_last_export_holds_what_was_played_after_the_question(table):
    asked = await table.run(table.gm, "campaign delete")
    assert b"Poisoning" in (await asked.file())[1] and not asked.public.messages
    await table.npc("Latecomer", "Sword: Fair")
    deleted = await table.tap(table.gm, asked, "Delete")
    assert not any(message.attachments for message in deleted.public.says("is deleted").messages)
    await table.run(table.gm, "campaign import", file=await deleted.file())
    (await table.sheet("Latecomer")).says("Sword Fair")


async def test_a_failed_upload_deletes_nothing_unless_the_gm_insists(table, monkeypatch):
    asked, send = await table.run(table.gm, "campaign delete"), campaign_files.send

    async def lose_files(interaction, card):
        return None if card.files else await send(interaction, card)

    monkeypatch.setattr(campaign_files, "send", lose_files)
    stopped = (await table.tap(table.gm, asked, "Delete")).says("the campaign stays")
    await table.sheet("Ted")
    (await table.tap(table.gm, stopped, "Delete without a copy")).public.says("is deleted")
