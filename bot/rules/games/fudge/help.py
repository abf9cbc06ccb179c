"""Help for Fudge."""

from bot.rules.games.guide import Example, Guide, Topic
from bot.rules.text.messages import N_

GUIDE = Guide(
    hero="Bill",
    sheet="Strength: {good}; Sword: {good}; Weapon: Sword +2",
    foe="Sword: {fair}; Armor: Leather +1",
    house_rule="setting:combat value:exchange",
    rolling=N_(
        "The dice ({dice}) move your trait up or down the ladder. Meet the difficulty to "
        "succeed. An unlisted skill is {default}, and an unlisted attribute {fair}."
    ),
    fighting=N_(
        "Damage is the margin of the win, plus ODF, less DDF. ODF is the offensive damage "
        "factor: weapon and Strength. DDF is the defensive damage factor: armor and "
        "toughness. Your worst wound sets a penalty on your rolls."
    ),
    topics=(
        Topic(
            "Points",
            N_(
                "A luck point raises your last roll a level, makes an unopposed roll a success, "
                "or softens the wound you just took."
            ),
            (
                Example("/luck give target:party", "GM: a luck point for each player", gm=True),
                Example("/roll what:Sword", "Make your roll first"),
                Example("/luck spend use:raise", "Then spend a point: raise, succeed or soften"),
                Example("/fudge award target:party points:4", "GM: gives experience", gm=True),
                Example("/fudge advance trait:Sword", "Spends experience to raise a trait"),
                Example("/character cost", "What your sheet costs against the budget"),
            ),
        ),
    ),
)
