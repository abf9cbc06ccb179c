"""Help for Fudge In Nomine."""

from bot.rules.games.guide import Example, Guide, Topic
from bot.rules.text.messages import N_

GUIDE = Guide(
    hero="Sariel",
    sheet="Choir: Seraph; Perception: {great}; Sword: {good}; Vessel: 2",
    foe="Type: Soldier; Sword: {fair}",
    house_rule="setting:essence-rate value:2",
    rolling=N_(
        "The dice ({dice}) move your trait up or down the ladder. Meet the difficulty to "
        "succeed. If the dice alone reach +4 or −4, that is an Intervention."
    ),
    fighting=N_(
        "Damage is the margin of the win, plus ODF, less DDF. ODF is the offensive damage "
        "factor: weapon and Strength. DDF is the defensive damage factor: armor. "
        "Give `realm` to attack the mind (ethereal) or the soul (celestial)."
    ),
    topics=(
        Topic(
            "Powers",
            N_(
                "I roll a Song or resonance, give its check digit and let any victim resist. Your "
                "In Nomine books say what the digit means. "
                "A GM can store that with `/innomine text`."
            ),
            (
                Example("/resonance target:Guard", "Your Choir's or Band's resonance"),
                Example(
                    "/character edit changes:Song: Corporeal Healing (2 Gifts)", "Learns a Song"
                ),
                Example(
                    "/song name:Corporeal Healing essence:1", "Sings it, with +1 for the Essence"
                ),
                Example("/invoke number:3", "Calls on your Superior"),
                Example("/innomine form", "Takes celestial form. /innomine has more rolls"),
                Example("/perceive disturbance points:4", "Listens to the Symphony"),
            ),
        ),
        Topic(
            "Essence",
            N_(
                "You spend Essence before you roll, and lose it even if you fail. "
                "Angels regain it at sunrise, humans at noon and demons at sunset."
            ),
            (
                Example("/roll what:Will vs {good} essence:1", "Each point adds a level"),
                Example(
                    "/essence regain time:sunrise", "GM: the sun rises, so angels regain 1", gm=True
                ),
                Example("/dissonance add target:Sariel", "Adds a note of dissonance"),
                Example("/dissonance roll", "Harder for each note that you have"),
            ),
        ),
        Topic(
            "Points",
            N_(
                "A luck point raises your last roll a level, makes an unopposed roll a success, "
                "or softens the wound you just took."
            ),
            (
                Example("/luck give target:party", "GM: a luck point for each player", gm=True),
                Example("/roll what:Sword vs Tough", "In Nomine's difficulties work too"),
                Example("/roll what:Sword", "Make your roll first"),
                Example("/luck spend use:raise", "Then spend a point: raise, succeed or soften"),
                Example("/fudge award target:party points:4", "GM: gives experience", gm=True),
                Example("/fudge advance trait:Sword", "Spends experience to raise a trait"),
                Example("/character cost", "What your sheet costs for its type"),
            ),
        ),
    ),
)
