"""Help for Grofzg."""

from bot.rules.games.guide import Example, Guide, Topic
from bot.rules.text.messages import N_

GUIDE = Guide(
    hero="Ida",
    sheet="sword 4, sneak 5, swim 1",
    foe="sword 3",
    trait="sword",
    rolling=N_(
        "Skills run from 1 to 7, and an unlisted one is {default}. `/roll` adds the dice "
        "({dice}). Contests and attacks use none unless you give `chance:True`."
    ),
    fighting=N_(
        "The loser is hit by the difference, whoever attacked. Your worst hit sets a penalty. "
        "If its box is full, a hit counts as a worse one until the fight ends."
    ),
    topics=(
        Topic(
            "Luck",
            N_(
                "A luck point makes an action succeed or fail. Spend it before or after you act. "
                "The GM may also declare any action's outcome, and a luck point can overturn that."
            ),
            (
                Example("/luck give target:party points:2", "GM: points for everyone", gm=True),
                Example("/check what:swim vs:{good}", "Suppose that this fails"),
                Example("/luck spend", "Turns it into a success"),
                Example("/grofzg decide outcome:failure", "GM: declares the outcome", gm=True),
                Example("/luck spend use:next", "Makes your next action succeed"),
            ),
        ),
        Topic(
            "Advancing",
            N_("There is no point budget. An advancement point raises one skill by 1, up to 7."),
            (
                Example("/grofzg award target:party", "GM: a point each", gm=True),
                Example("/grofzg advance trait:swim", "Spends the point"),
            ),
        ),
    ),
)
