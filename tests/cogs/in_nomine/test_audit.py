async def test_a_legal_trade_does_not_read_as_a_breach(club):
    await club.player(club.ana, "Oriel", "Choir: Cherub; Vessel: 5; Role: Cook 3; Dodge: Fair")
    audit = await club.run(club.ana, "character cost")
    audit.says("Gifts 8 (4 to start with, 4 by trade)", "Powers 0 of 2").omits("budget")
    assert audit.text.count("Gifts 8") == 1
