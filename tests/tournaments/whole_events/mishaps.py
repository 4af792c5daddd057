"""An event's people doing whatever they may, at random."""

from django.utils import timezone

from accounts.models import Player
from games.models import Status
from games.tables import assigned, presence
from tests.conftest import account
from tests.tournaments import arena_setups, room_setups, setups
from tournaments.clubs import membership, people
from tournaments.events import byes, corrections, entries, organising, results, seeds
from tournaments.events.room import door, drafts, scores
from tournaments.models import Event


class Evening:
    """What can happen wherever an event is held. Any of it may be refused."""

    def __init__(self, chance, **settings):
        self.chance, self.owner = chance, account("Owner")
        self.club = setups.club_of(self.owner)
        usual = {"name": "Sample cup", "options": setups.SHORT, "rounds": 3, "finalists": 4}
        self.event = organising.create(self.club, self.owner, **usual | settings)
        self.code, self.by = self.event.code, (self.event.code, self.owner)
        for _ in range(chance.randint(3, 8)):
            self.enter()
        organising.start(*self.by)

    def any(self, rows):
        return self.chance.choice(list(rows) or [None])

    def somebody(self, *presences):
        entrant = self.any(self.event.entrants.filter(presence__in=presences))
        return entrant.pk if entrant else 0

    def places(self, table):
        """With ties and forfeits."""
        seats = list(table.assignments.all())
        return {one.entrant_id: self.chance.choice([None, *[1, 2, 3] * 3]) for one in seats}

    def withdraw(self):
        entries.withdraw(*self.by, self.somebody("in", "resting"))

    def sit_out(self):
        entries.sit_out(*self.by, self.somebody("in"))

    def come_back(self):
        entries.come_back(*self.by, self.somebody("out", "resting"))

    def grant_bye(self):
        number = self.event.round_number + self.chance.randint(0, 1)
        byes.grant(*self.by, self.somebody("in"), number, self.chance.randint(1, 2))

    def swap_seeds(self):
        seeds.swap(*self.by, [self.somebody("in"), self.somebody("in")])

    def correct(self):
        if table := self.any(self.event.tables.exclude(outcome__in=["", "bye"])):
            choice = self.chance.choice(["void", "keep"])
            corrections.correct(*self.by, table.pk, self.places(table), "Why", choice)

    def undo(self):
        if table := self.any(self.event.tables.filter(corrections__undone=False)):
            latest = table.corrections.filter(undone=False).latest("pk")
            corrections.undo(
                *self.by, table.pk, latest.entry_id, self.chance.choice(["void", "keep"])
            )

    def award(self):
        if table := self.open_table():
            results.award(*self.by, table.pk, self.places(table), "")

    def open_table(self):
        return self.any(self.event.tables.filter(outcome="", published=True))

    def go_on(self):
        """Do the least that takes the event further."""
        if table := self.open_table():
            self.play(table)
        elif draft := self.event.tables.filter(published=False).first():
            drafts.publish(*self.by, draft.pk)
        elif self.event.last_call:
            Event.objects.update(last_call=timezone.now(), due_at=timezone.now())
        else:
            resting = self.somebody("resting")
            assert resting, "it waits for nobody"
            entries.come_back(*self.by, resting)

    mishaps = "enter withdraw sit_out come_back come_back grant_bye swap_seeds correct undo award"


class OnlineEvening(Evening):
    mishaps = f"{Evening.mishaps} no_show no_show deal leave_club"

    def enter(self):
        membership.join(
            self.club,
            player := account(f"Sample{Player.objects.count()}"),
        )
        entries.enter(self.code, player, player)

    def leave_club(self):
        if member := self.any(self.club.members.exclude(player=self.owner)):
            membership.remove(self.club, self.owner, member.pk)

    def no_show(self):
        if (table := self.open_table()) and table.match.status == Status.WAITING:
            for seat in table.match.people:
                if self.chance.random() < 0.6:
                    assigned.arrive(table.match.code, seat.player)
            setups.time_is_up(table.match)

    def deal(self):
        if (table := self.open_table()) and table.match.status == Status.WAITING:
            setups.all_come(table.match)

    def play(self, table):
        match = (
            setups.all_come(table.match) if table.match.status == Status.WAITING else table.match
        )
        playing = [seat for seat in match.people if not seat.left_at]
        for seat in self.chance.sample(playing, len(playing) - 1):
            presence.resign(match.code, seat.player, seat.pk)


class DaysEvening(OnlineEvening):
    mishaps = f"{Evening.mishaps} stay_away stay_away deal leave_club pause"

    def __init__(self, chance, **settings):
        super().__init__(chance, over_days=True, **settings)

    def stay_away(self):
        if table := self.open_table():
            setups.played_out(table.match, self.chance.choice(table.match.people).player)

    def pause(self):
        organising.pause(*self.by)
        self.deal()
        organising.resume(*self.by)

    def deal(self):
        if (table := self.open_table()) and table.match.status == Status.WAITING:
            setups.step(table.match)

    def play(self, table):
        setups.played_out(
            table.match, *(seat.player for seat in table.match.people if not seat.bot)
        )


class ArenaEvening(OnlineEvening):
    mishaps = f"{OnlineEvening.mishaps} add_bot come_back"

    def add_bot(self):
        entries.add_bots(*self.by, 1, "tips")

    def go_on(self):
        if table := self.open_table():
            match = table.match
            match = setups.all_come(match) if match.status == Status.WAITING else match
            setups.played_out(match, *(seat.player for seat in match.people if not seat.bot))
        arena_setups.later(self.event, self.chance.choice([3, 30, 400]))


class RoomEvening(Evening):
    mishaps = f"{Evening.mishaps} no_show no_show double merge merge erase seat_late swap report"

    def __init__(self, chance, **settings):
        super().__init__(chance, in_room=True, **settings)

    def enter(self):
        room_setups.walk_in(self.event, self.owner, f"Sample{self.chance.randrange(999)}")

    def double(self):
        """Somebody who went home comes back, is taken for somebody new, and is found out."""
        if gone := self.any(self.event.entrants.filter(presence="out").exclude(person=None)):
            again = room_setups.walk_in(self.event, self.owner, gone.person.name)
            people.merge(self.club, self.owner, [gone.person_id, again.person_id], sure=True)

    def merge(self):
        on_roster = list(self.club.people.values_list("pk", flat=True))
        people.merge(
            self.club, self.owner, self.chance.sample(on_roster, min(2, len(on_roster))), sure=True
        )

    def erase(self):
        if person := self.any(self.club.people.all()):
            people.erase(self.club, self.owner, [person.pk])

    def come_back(self):
        if person := self.any(self.club.people.filter(entries__presence__in=["out", "resting"])):
            door.tick_in(*self.by, person.pk, None)

    def seat_late(self):
        waiting = self.event.entrants.exclude(assignments__round=self.event.round_number)
        table = self.any(self.event.tables.filter(round=self.event.round_number))
        if table and (entrant := self.any(waiting)):
            drafts.seat_late(*self.by, entrant.pk, table.pk)

    def swap(self):
        drafts.swap(*self.by, [self.somebody("in"), self.somebody("in")])

    def no_show(self):
        if table := self.open_table():
            scores.mark_absent(*self.by, table.pk, self.any(scores.players_at(table)).entrant_id)

    def sheet(self, table):
        count = len(scores.players_at(table))
        hands = self.chance.sample([0, *self.chance.choices([5, 8, 13], k=count - 1)], count)
        return scores.sheet_at(self.event, table, {"deals": [list(map(str, hands))]})

    def report(self):
        if table := self.open_table():
            sender = self.any(scores.players_at(table)).entrant
            scores.report(sender, table.pk, self.sheet(table), send=False)

    def play(self, table):
        scores.enter_slip(*self.by, table.pk, self.sheet(table))
