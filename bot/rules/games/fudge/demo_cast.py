"""The demo's characters for Fudge."""

from bot.rules.games.cast import Cast, Npc

CAST = Cast(  # data
    "The Salt Road",
    {
        "Brenna": "Strength: Good; Agility: Good; Toughness: Good; Sword: Great; Riding: Good; "
        "Climbing: Fair; Weapon: Sword +3; Armor: Leather +1; Fault: Never backs down; Luck: 2; "
        "Gold: 12; Gear: Torch x3, Rope",
        "Corwin": "Strength: Mediocre; Agility: Great; Perception: Good; Knife: Good; Dodge: Good; "
        "Stealth: Great; Lockpicking: Good; Weapon: Knife +1; Defense: Dodge; Luck: 2; "
        "Gold: 35; Gear: Lockpick x4; Secret: He once rode with Red Maud",
        "Isolde": "Reasoning: Great; Willpower: Good; Medicine: Great; Lore: Good; Staff: Fair; "
        "Weapon: Staff +2; Gift: Perfect memory; Fault: Nearsighted; Luck: 2; "
        "Mana: 4/4 (refills on days); Saved roll: Ward = Lore+1 (uses 2 Mana); Gear: Bandage x5",
        "Tam": "Perception: Great; Agility: Good; Archery: Great; Tracking: Good; Dodge: Fair; "
        "Ranged: Bow +3 (Archery, uses Arrows); Armor: Padded coat +1; Defense: Dodge; Luck: 2; "
        "Arrows: 12/12; Gold: 8",
    },
    (
        Npc("Bandit", "Sword: Fair; Weapon: Sword +2; Track: pawn", count=6),
        Npc("Ogre", "Strength: Great; Toughness: Great; Club: Fair; Weapon: Club +2"),
        Npc("River serpent", "Coils: Great; Agility: Good", hidden=True),
        Npc("Poacher", "Archery: Good; Ranged: Bow +2 (Archery); Shield: Buckler +1 (melee)"),
        Npc("Pell", "Agility: Good; Rowing: Great; Knife: Good; Weapon: Knife +1", offered=True),
        Npc(
            "Red Maud",
            "Sword: Great; Weapon: Sword +3; Armor: Mail +2; Gold: 90; "
            "GM notes: She will know Corwin",
            hidden=True,
        ),
    ),
    (
        "/fight start",
        "/roll what:Climbing to scale the bank vs Good",
        "/attack target:Bandit 1",
        "/attack target:Corwin",
        "/say text:Stand aside!",
        "/note text:We reach the ford",
    ),
)
