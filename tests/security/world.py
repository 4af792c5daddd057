"""Builds a site with one of everything, in which whatever people can type holds markup."""

from datetime import timedelta
from unittest.mock import patch

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from accounts.friends import link_of
from accounts.models import Friendship, GuardianLink, MailState, Player, Report
from accounts.notifications import choices
from accounts.notifications.mail import links
from accounts.signing_in.owner_link import new_owner_link
from accounts.signing_in.tokens import new_token
from games.coach.findings import Findings, Mistake
from games.daily import tries
from games.exercises import mistakes
from games.models import Match
from games.tables import blocks, friendships, invitations, presence, seating, talk
from games.tasks import reviews, settling
from goboom_site.classes import friendly, year_end
from tests.conftest import PASSWORD, browser_of
from tests.games.finished import QUICK
from tests.games.setups import fresh, moves, played_out, rigged, stacked_at, table
from tests.rig.pages import Page
from tests.tournaments import room_setups, setups, week_setups
from tournaments.clubs import announcements, calendar_links, membership, people, sign_in_cards
from tournaments.events import answers, corrections, entries, organising, results
from tournaments.events.room import drafts, scores
from tournaments.forms.importing import fingerprint
from tournaments.models import Reply, Role, Wish
from tournaments.roster import read_roster
from tournaments.tasks import tell_of_dates

# Without a space or a comma, so that it survives being cut down to a first name.
MARKUP = "\"><xss>'&{{7}}"
ROLES = ("anonymous", "guest", "outsider", "member", "child", "organiser")


def marked(words):
    return words + MARKUP


def _first_move_was_wrong(states, totals, by_people, progress):
    """Flag the host's first move, in place of the coach, who would take seconds."""
    made = next(made for made, state in enumerate(states) if state.turn == 0)
    move, even = states[-1].history[made][1], [0.0] * len(totals)
    chances = [(0, [1 / len(even)] * len(even)), (len(states) - 1, [1, *even[1:]])]
    return Findings(chances, even, even, [Mistake(made, 0, move, move, 0.1, 0.01)])


class World:
    """The sample site. Its `names` are the codes and ids that addresses and forms call {this}.

    The member is the child's parent, hosts the private tables, and owns the pad and the block.
    The guest sits at those tables. The outsider is invited to one, and has never played.
    """

    def __init__(self):
        self.players, self.cookies, self.tokens, self.names = {}, {}, {}, {}
        self._people()
        self._mail()
        self._tables()
        self._dailies()
        self._clubs()
        self._online_events()
        self._room_events()
        self._week()
        self._class()

    def fill(self, value, role="anonymous"):
        """Return the value with its {names} filled in. {me} is whoever asks."""
        if isinstance(value, dict):
            return {self.fill(key, role): self.fill(one, role) for key, one in value.items()}
        if isinstance(value, list):
            return [self.fill(one, role) for one in value]
        if not isinstance(value, str):
            return value
        me = self.names.get(role, self.names["member"])
        return value.format(**self.names, me=me, markup=MARKUP, password=PASSWORD)

    def _account(self, name, **fields):
        self.players[name] = player = Player.objects.create_user(
            name, password=PASSWORD, display_name=marked(name), **fields
        )
        self.names[name] = player.pk
        self.cookies[name] = browser_of(player).session.session_key
        if not player.is_child:
            self.tokens[name] = new_token(player, marked("Token"))
        return player

    def _people(self):
        for name in ("outsider", "member", "organiser", "owner", "rival", "spare", "pest"):
            self._account(name)
        member, pest = self.players["member"], self.players["pest"]
        self._account("child", parent=member)
        self._account("sibling", parent=member)
        self._account("robot", is_bot=True)

        browser = Client()
        browser.post("/pad/", {"name": marked("guest"), "others": "A, B", "preset": "match"})
        self.players["guest"] = guest = Player.objects.get(is_guest=True)
        self.cookies["guest"] = browser.cookies[settings.SESSION_COOKIE_NAME].value

        self._account("ward", parent=member, second_guardian=self.players["spare"])
        link = GuardianLink.objects.create(child=self.players["sibling"])
        blocks.block(member, pest)
        blocks.report(guest, pest, pest.name)
        outsider = self.players["outsider"]
        friendships.accept_link(self.players["rival"], member)
        Friendship.objects.create(asker=outsider, asked=member)
        Friendship.objects.create(asker=guest, asked=outsider)
        Player.objects.filter(username="rival").update(seen_at=timezone.now() + timedelta(hours=1))
        pest.refresh_from_db()
        self.names |= {
            "guest": guest.pk,
            "friend_link": link_of(self.players["owner"]),
            "guardian_key": link.key,
            "block": member.blocks.get().pk,
            "token": member.tokens.get().pk,
            "report": Report.objects.get().pk,
            "reset_id": urlsafe_base64_encode(str(pest.pk).encode()),
            "reset_key": default_token_generator.make_token(pest),
            "owner_link": new_owner_link(),
        }

    def _mail(self):
        """The owner has been sent a link, and the rival has followed one."""
        for name, state in (("owner", MailState.LINK_SENT), ("rival", MailState.ON)):
            self.players[name].email = address = f"xss@{name}.example"
            self.players[name].save(update_fields=["email"])
            choices.save(self.players[name], mail_address=address, mail_state=state)
        self.names["confirm_link"] = links.to_confirm(self.players["owner"])
        self.names["stop_link"] = links.to_stop(self.players["rival"])

    def _family_table(self, *more, size=None, **options):
        member, guest = self.players["member"], self.players["guest"]
        match = table(member, guest, *more, size=size or 3 + len(more), start=False, **options)
        seating.share_device(match.code, member, marked("Gran"))
        return fresh(match) if size else seating.start(match.code, member)

    def _tables(self):
        member, child, rival, robot, owner = map(
            self.players.get, ("member", "child", "rival", "robot", "owner")
        )
        waiting = self._family_table("tips", size=6)
        invitations.invite(waiting.code, member, self.players["outsider"])
        invitations.invite(waiting.code, member, self.players["sibling"])
        playing = stacked_at(self._family_table(child), "5D")
        talk.say(playing.code, self.players["guest"], "hello")
        between = moves(rigged(self._family_table(child), "5D", "KD", "QH", "JH"), "5D")
        finished = played_out(self._family_table(child, hand_size=3, **QUICK))
        reviews.ask(finished, member)
        with patch.object(reviews, "review_in_process", _first_move_was_wrong):
            reviews.review_next_round()
        public = {"public": True}
        rated = table(member, rival, setup=public | {"rated": True}, **QUICK)
        rated = moves(rigged(rated, "5D", "KD"), "5D")
        settling.settle_the_rest()
        # Enough matches, as far as a leaderboard can tell.
        for player in (member, rival):
            player.ratings.update(matches=50)
        tables = {
            "waiting": waiting,
            "playing": playing,
            "between": between,
            "finished": finished,
            "rated": rated,
            "public": table(owner, size=3, start=False, setup=public),
            "watched": table(owner, rival, setup=public),
            "robots": rigged(table(robot, rival), "5D 6D", "KD 2C"),
        }

        keeper = browser_of(member)
        form = {"playing": "on", "children": child.pk, "others": marked("Nan"), "preset": "quick"}
        pad = keeper.post("/pad/", form).url
        keeper.post(pad, {"do": "deal", "number": 1, "boom": 0, "hand-1": "KS", "hand-2": "7"})
        keeper.post(pad, {"do": "finish", "number": 2})
        tables["scored"] = Match.objects.get(real_cards=True)

        self.names |= {name: match.code for name, match in tables.items()} | {
            "pad": member.pads.get().code,
            "mistake": mistakes.flagged(member)[0].url,
            "join_code": waiting.join_code,
            "month": f"{rated.finished_at:%Y-%m}",
            "version": fresh(playing).version,
            "robots_version": tables["robots"].version,
            "siblings_invitation": self.players["sibling"].invitations.get().pk,
            "waiting_guest": fresh(waiting).seated[1].pk,
            "bots_seat": fresh(waiting).seated[2].pk,
            "members_seat": playing.seated[0].pk,
            "guests_seat": playing.seated[1].pk,
            "rivals_seat": tables["watched"].seated[1].pk,
        }

    def _dailies(self):
        """Three played a day that is over. The child also has one that no midnight will end."""
        past, ahead = (timezone.localdate() + timedelta(days=days) for days in (-3, 2))
        for name, when in (("member", past), ("rival", past), ("child", past), ("child", ahead)):
            match = tries.begin(self.players[name], when, today=when).match
            presence.resign(match.code, self.players[name], match.seated[0].pk)
        self.names |= {"daily_date": str(past), "hidden_daily": match.code}

    def _club(self, owner, *members, **details):
        club = membership.create(
            self.players[owner], name=marked("Club"), about=marked("About"), **details
        )
        for name in members:
            membership.join(club, self.players[name])
        membership.add_child(club, self.players["member"], self.names["child"])
        return club

    def _clubs(self):
        """Found a private club, and a public one that the organiser owns."""
        self.club = club = self._club("owner", "member", "organiser", "rival", "spare")
        self.open_club = self._club("organiser", "member", public=True)
        membership.ask_to_join(self.open_club, self.players["pest"])
        membership.report(self.open_club, self.players["guest"])
        rows = dict(club.members.values_list("player__username", "pk"))
        membership.set_role(club, self.players["owner"], rows["organiser"], Role.ORGANISER)
        listed = f"Name\nNew{MARKUP}".encode()
        self.season = club.seasons.create(name=marked("Season"))
        self.names |= {
            "club": club.code,
            "open_club": self.open_club.code,
            "invite_key": club.invite_key,
            "club_id": club.pk,
            "club_report": self.open_club.reports.get().pk,
            "club_type": ContentType.objects.get_for_model(club).pk,
            "rivals_row": rows["rival"],
            "childs_row": rows["child"],
            "season": self.season.pk,
            "upload": club.uploads.create(data=listed).pk,
            "upload_mark": fingerprint(read_roster(listed)),
        }

    def _online_events(self):
        by, member, child = map(self.players.get, ("organiser", "member", "child"))
        four = [member, child, self.players["rival"], self.players["owner"]]

        def event(*players, club=self.club, **more):
            return setups.event_of(*players, club=club, name=marked("Cup"), **more)

        coming = event(*four[2:], start=False, starts_at="2099-01-01T00:00Z")
        checking = event(*four, start=False, check_in=True)
        checking.entrants.update(checked_in=False)
        running, paused = event(*four), event(member, child)
        organising.pause(paused.code, by, marked("Tea"))
        first, still_out = running.tables.all()
        places = {
            assignment.entrant_id: assignment.number + 1 for assignment in first.assignments.all()
        }
        results.award(running.code, by, first.pk, places, marked("Because"))
        resting = setups.entrant(running, self.players["rival"])
        entries.sit_out(running.code, by, resting.pk)
        cancelled = event(*four[2:])
        organising.cancel(cancelled.code, by, marked("Rain"))
        shown = event(by, member, child, club=self.open_club, format="knockout")
        setups.played_to_the_end(shown)
        one, other = still_out.assignments.all()
        self.names |= {
            "coming": coming.code,
            "checking": checking.code,
            "running": running.code,
            "paused": paused.code,
            "cancelled": cancelled.code,
            "shown": shown.code,
            "called": paused.tables.get().match.code,
            "seeded": coming.entrants.first().pk,
            "unchecked": setups.entrant(checking, child).pk,
            "childs_entry": setups.entrant(running, child).pk,
            "resting": resting.pk,
            "awarded": first.pk,
            "still_out": still_out.pk,
            "one": one.entrant_id,
            "other": other.entrant_id,
        }

    def _room_events(self):
        by = self.players["organiser"]

        def evening(letters, **more):
            names = ", ".join(marked(letter) + "*" * letter.islower() for letter in letters)
            return room_setups.evening(by, names, self.club, name=marked("Night"), **more)

        early, drafted = evening("AB", start=False), evening("CDE")
        early.entrants.update(checked_in=False)
        drafts.add_wish(early.code, by, early.entrants.first().pk, "pin", None, 1)
        over = evening("Pq", rounds=1, season=self.season)
        room_setups.played(over, by)
        night = evening("FGHIJk", table_size=2)
        self.club.people.filter(name=marked("k")).update(nickname=marked("Kit"))
        done, reported, silent = room_setups.published(night, by)
        scores.enter_slip(night.code, by, done.pk, room_setups.slip(night, done))
        turned = room_setups.slip(night, done, lambda names: sorted(names, reverse=True))
        corrections.correct(night.code, by, done.pk, turned, marked("Why"), "apply")
        sender, confirmer = (assignment.entrant for assignment in reported.assignments.all())
        scores.report(sender, reported.pk, room_setups.slip(night, reported), send=True)
        away = room_setups.walk_in(night, by, marked("M"))
        reported.assignments.create(entrant=away, round=1, number=2, absent=True)
        late, report = room_setups.walk_in(night, by, marked("L")), reported.reports.get()
        correction = done.corrections.get().entry_id
        preview = browser_of(by).post(
            f"{night.get_absolute_url()}tables/{done.pk}/undo/", {"id": correction}
        )
        old = room_setups.old_round_robin(by, self.club, ", ".join(map(marked, "RSTU")))
        cup = evening("VWXY", format="knockout", table_size=2)
        claimed = old.entrants.first()
        people.link(claimed.person, self.players["member"])
        self.club.removed.add(self.players["pest"])
        self.names |= {
            "old": old.code,
            "cup": cup.code,
            "first_seed": cup.seeds[0],
            "second_seed": cup.seeds[1],
            "claimed": claimed.person_id,
            "claimed_key": claimed.key,
            "bye": early.entrants.first().byes.create(round=2).pk,
            "early": early.code,
            "drafted": drafted.code,
            "night": night.code,
            "over": over.code,
            "room_key": night.room_key,
            "person": self.club.people.get(name=marked("A")).pk,
            "double": self.club.people.get(name=marked("C")).pk,
            "wisher": early.entrants.last().pk,
            "wish": Wish.objects.get().pk,
            "draft": drafted.tables.get().pk,
            "drafted_one": drafted.entrants.first().pk,
            "drafted_other": drafted.entrants.last().pk,
            "done": done.pk,
            "reported": reported.pk,
            "silent": silent.pk,
            "sitter": silent.assignments.first().entrant_id,
            "away": away.pk,
            "late": late.pk,
            "late_key": late.key,
            "seat_key": confirmer.key,
            "sheet": f"{reported.pk}-{report.pk}-{report.fingerprint}",
            "correction": correction,
            "preview": Page(preview).find(name="seen")[0]["value"],
        }

    def _week(self):
        """Each club has a series and an announcement, and the member has a calendar."""
        by, member = self.players["organiser"], self.players["member"]
        about = {name: marked(name) for name in ("name", "description", "venue")}
        for prefix, club in (("", self.club), ("open_", self.open_club)):
            series = week_setups.weekly(club, **about)
            first, skipped, *_rest = series.events.order_by("starts_at")
            answers.answer(first.code, member, member, Reply.MAYBE)
            answers.answer(first.code, by, by, Reply.COMING)
            organising.cancel(skipped.code, by, marked("Paint"))
            announcements.post(club, by, words=marked("Words"))
            self.names |= {
                f"{prefix}series": series.pk,
                f"{prefix}date": first.code,
                f"{prefix}skipped": skipped.code,
                f"{prefix}announcement": club.announcements.get().pk,
            }
        tell_of_dates()
        calendar_links.make(member)
        self.names["next_month"] = f"{timezone.now() + timedelta(days=30):%Y-%m-%dT19:00}"
        self.names["calendar_key"] = member.calendar_link.key

    def _class(self):
        """The organiser has made three cards in the private club. Two play, and one waits."""
        by, group = self.players["organiser"], marked("Owls")
        ids = [
            self.club.people.create(name=marked(name), is_child=True, group=group).pk
            for name in ("Mia", "Noa", "Oli")
        ]
        cards = sign_in_cards.make_cards(self.club, by, ids)
        here = {"seen_at": timezone.now() + timedelta(hours=1)}
        pupils = [card.person.player_id for card in cards]
        Player.objects.filter(pk__in=pupils[:2]).update(**here)
        (playing,) = friendly.seat_whoever_is_here(self.club, by, "quick", 4)
        Player.objects.filter(pk=pupils[2]).update(**here)
        year_end.make_links(self.club, by)
        self.names |= {
            "card_secret": cards[2].path.partition("#")[2],
            "pupil": ids[0],
            "class_table": playing.pk,
            "pupils_seat": playing.match.seated[0].pk,
        }
