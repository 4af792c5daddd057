"""A table's rules in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Rules


def goal(rules: Rules) -> str:
    if rules.scoring == "wins":
        return _("Quick game")
    return _("Match to %(target)d") % {"target": rules.target}


def house_rules(rules: Rules) -> list[str]:
    packs = rules.packs or 1
    deal = ngettext(
        "%(cards)d cards each, from one pack.", "%(cards)d cards each, from %(packs)d packs.", packs
    )
    lines = [deal % {"cards": rules.hand_size, "packs": packs}]
    if packs > 1:
        lines.append(_("Of two identical cards, the first one played takes the trick."))
    if rules.scoring == "wins":
        return [*lines, _("There is one round, and whoever goes Boom wins.")]
    return [
        *lines,
        _("Whoever goes Boom scores the cards left in the other hands."),
        _("An ace is 1 point, a jack, queen or king 10, and the others their number."),
        _("The first to reach %(target)d wins the match.") % {"target": rules.target},
    ]
