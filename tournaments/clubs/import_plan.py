"""All that importing a list would do, worked out once for its preview and again to do it."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count

from accounts.models import Player
from accounts.names import fold_name
from tournaments.clubs.groups import Spellings
from tournaments.clubs.matching import LikeRow, find_on_roster, like_rows
from tournaments.models import Club, Entrant, Event, Person, Presence, Seeding
from tournaments.roster import Entry
from tournaments.roster.values import HIGHEST_SEED

MOST_QUESTIONS = 500  # each is a field of the form, and Django takes 1,000


class Kind(StrEnum):
    EMAIL = "email"
    GROUP = "group"
    CHILD = "child"
    STILL_CHILD = "still-child"  # the list says otherwise, and is not followed
    SEED = "seed"
    MOVED = "moved"  # the list gives their seed to somebody else


class Change(NamedTuple):
    """What happens to somebody who is already on the roster, or already entered."""

    kind: Kind
    pk: int  # of the entrant for a seed, and otherwise of the person
    name: str
    old: str | int | None = None
    new: str | int | None = None


class Option(NamedTuple):
    """One answer to a question, with what it would change."""

    answer: str
    other: Person | Player | Entry
    changes: list[Change]


class Question(NamedTuple):
    """Who a row is."""

    at: int  # its index among the entrants
    entry: Entry
    options: list[Option]
    chosen: str | None  # "" for somebody new, and None until one who has namesakes is answered
    namesakes: int


class ImportPlan:
    """Who each row of a list is, and what changes for those already there. It saves nothing.

    `answers` says who each of the `like_rows` is, by index. Any that is not on offer is ignored.
    """

    def __init__(
        self, club: Club, listed: Sequence[Entry], event: Event | None, answers: Mapping[int, str]
    ) -> None:
        self.event = event
        roster = list(club.people.annotate(played=Count("entries")).order_by("pk"))
        spellings = Spellings(person.group for person in roster)
        self.listed = [replace(one, group=one.group and spellings.of(one.group)) for one in listed]
        self.found = find_on_roster(roster, listed)
        self.like = like_rows(club, roster, self.listed, self.found)
        self.answers = {at: one for at, one in answers.items() if self._is_offered(at, one)}
        self.is_stale = any(one and at not in self.answers for at, one in answers.items())
        self.entered = list(event.entrants.with_names()) if event else []
        self._of_person = {one.person_id: one for one in self.entered if one.person_id}
        self._of_player = {one.player_id: one for one in self.entered if one.player_id}
        self.everyone = self._everyone()

    def _is_offered(self, at: int, answer: str) -> bool:
        return at in self.like and (not answer or answer in self.like[at].others)

    def _everyone(self) -> list[Person]:
        """Return who each row is. Those who are new are not saved."""
        everyone, of_member = list[Person](), dict[Player, Person]()
        for at, (entry, found) in enumerate(zip(self.listed, self.found, strict=True)):
            answer = self.answers.get(at)
            same = self.like[at].others[answer] if answer else found
            if isinstance(same, Player):
                same = of_member.setdefault(same, Person(name=entry.name, player=same))
            elif isinstance(same, Entry):
                same = everyone[int(str(answer).partition("-")[2])]
            everyone.append(same or Person(name=entry.name))
        return everyone

    @cached_property
    def people(self) -> list[tuple[Person, Entry]]:
        """Each person once, with the first address, seed and group of their rows."""
        merged = dict[int, tuple[Person, Entry]]()  # by identity, as somebody new has no key
        for person, entry in zip(self.everyone, self.listed, strict=True):
            if id(person) in merged:
                first = merged[id(person)][1]
                email, seed = first.email or entry.email, first.seed or entry.seed
                child = first.child or (first.child if entry.child is None else entry.child)
                group = first.group or entry.group
                entry = replace(first, email=email, seed=seed, child=child, group=group)
                merged[id(person)] = person, entry
            else:
                merged[id(person)] = person, entry
        return list(merged.values())

    def entrant_of(self, person: Person) -> Entrant | None:
        """Return a person's entry in the event, which may be under their account."""
        return self._of_person.get(person.pk) or self._of_player.get(person.player_id or 0)

    @cached_property
    def has_seeds(self) -> bool:
        return any(entry.seed for entry in self.listed)

    @property
    def turns_to_hand(self) -> bool:
        """Whether the event is to be seeded by hand from now on."""
        return bool(self.event and self.has_seeds and self.event.seeding != Seeding.HAND)

    @cached_property
    def changes(self) -> list[Change]:
        changes = dict[tuple[Kind, int], Change]()
        for person, entry in self.people:
            for change in self._changes_to(person, entry):
                changes.setdefault((change.kind, change.pk), change)
        return [*changes.values(), *self._moves()]

    def _changes_to(self, person: Person, entry: Entry) -> Iterator[Change]:
        """Yield what a row changes for a person. An empty cell changes nothing."""
        if person.pk and entry.email and entry.email.casefold() != person.email.casefold():
            yield Change(Kind.EMAIL, person.pk, str(person), person.email, entry.email)
        if person.pk and entry.group and entry.group != person.group:
            yield Change(Kind.GROUP, person.pk, str(person), person.group, entry.group)
        if person.pk and entry.child is not None and entry.child != person.is_child:
            yield Change(Kind.CHILD if entry.child else Kind.STILL_CHILD, person.pk, str(person))
        if (entrant := self.entrant_of(person)) and entry.seed and entry.seed != entrant.seed:
            yield Change(Kind.SEED, entrant.pk, str(entrant), entrant.seed, entry.seed)

    def _moves(self) -> Iterator[Change]:
        """Yield the next free seed for each whose own the list gives away, keeping their order."""
        taken = {entry.seed for _person, entry in self.people if entry.seed}
        listed = {self.entrant_of(person) for person, entry in self.people if entry.seed}
        others = [one for one in self.entered if one.seed and one not in listed]
        for entrant in sorted(others, key=lambda one: one.seed or 0):
            seed = entrant.seed or 0
            while seed in taken:
                seed += 1
            if seed != entrant.seed:
                taken.add(seed)
                new = seed if seed <= HIGHEST_SEED else None
                yield Change(Kind.MOVED, entrant.pk, str(entrant), entrant.seed, new)

    @cached_property
    def questions(self) -> list[Question]:
        """The rows to ask about, with those that must be answered first."""
        order = sorted(self.like, key=lambda at: -min(self.like[at].namesakes, 2))
        return [self._question(at, self.like[at]) for at in order[:MOST_QUESTIONS]]

    @property
    def shown_changes(self) -> list[tuple[Change, int | None]]:
        """Each change, with the row of any question whose answer may give another seed instead."""
        rows = {
            change.pk: question.entry.row
            for question in self.questions
            for option in question.options
            for change in option.changes
            if change.kind is Kind.SEED
        }
        return [(one, rows.get(one.pk) if one.kind is Kind.MOVED else None) for one in self.changes]

    def still_entered(self, absent: Sequence[Entry]) -> list[Entrant]:
        """Return the entrants whom the list names only in rows that are left out."""
        keys = {fold_name(entry.name) for entry in absent}
        listed = {self.entrant_of(person) for person, _entry in self.people}
        return [
            one
            for one in self.entered
            if one.presence != Presence.OUT
            and one not in listed
            and fold_name(one.person.name if one.person else str(one)) in keys
        ]

    def _question(self, at: int, row: LikeRow) -> Question:
        options = []
        for answer, other in row.others.items():
            person = Person(player=other) if isinstance(other, Player) else other
            changes = self._changes_to(person, row.entry) if isinstance(person, Person) else ()
            options.append(Option(answer, other, list(changes)))
        chosen = self.answers.get(at, None if row.namesakes else "")
        return Question(at, row.entry, options, chosen, row.namesakes)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that the preview says beyond the list itself, or "" if it says nothing.

        An answer leaves it as it is, unless that changes more than was shown beside the answer.
        """
        offered = [
            (question.at, option.answer, option.changes)
            for question in self.questions
            for option in question.options
            if not isinstance(option.other, Entry)
        ]
        beside = {change for _at, _answer, changes in offered for change in changes}
        said = (
            [(at, person.pk) for at, person in enumerate(self.found) if person],
            offered,
            [change for change in self.changes if change not in beside],
            self.event and self.has_seeds and (self.turns_to_hand, self.event.setup.has_rounds),
        )
        return hashlib.sha256(repr(said).encode()).hexdigest() if any(said) else ""
