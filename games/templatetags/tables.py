from django import template

from games.display.words import goal

register = template.Library()
register.filter("goal", goal)
