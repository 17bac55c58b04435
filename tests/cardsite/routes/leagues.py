"""Seasons, fixture leagues, players, teams and claims."""

from datetime import date, timedelta

from django.utils import timezone

from decks.formats.models import Format
from foundation.files.text import Source
from tests.cardsite.routes import EVERYONE, ORGANISERS, USERS, gets
from tournaments.events.entrants import pasted
from tournaments.leagues import adjustments, claims, divisions, fixtures, legs, seasons

NEEDS = ["event_pages"]
SOON = f"{date.today() + timedelta(days=30)}T20:00"
SEASON = {"name": "Winter", "format": "vanguard-classic", "time_zone": "UTC", "best_results": 3}
FORM = SEASON | {"hands": "open", "placing_points": "5, 3x2", "win_points": 3, "draw_points": 1}
FORM |= {"attendance_points": 1}
FINAL = {"size": 2, "date": "2026-03-01", "shape": "single", "best_of": 1}
ADJUSTMENT = {"name": "Kim", "points": -2, "reason": "Late"}
UPLOAD = {"file": "{results_file}", "name": "Away", "date": "2026-01-09"}
PLAYER = {"name": "Kimberley", "club": "North"}

# `claim` is by `outsider`. Of the fixture leagues, `league` is paired and `unpaired` is ready to be.
CHANGES = [
    ("POST /leagues/new/?organisation={host}", ORGANISERS, FORM | {"organisation": "{host}"}),
    ("POST /players/{kim}/claim/", USERS - {"player", "opponent"}, {"note": "Me"}),
    ("POST /claims/{claim}/dismiss/", ORGANISERS | {"outsider"}, {}),
    ("POST /api/v1/seasons/", USERS, SEASON | {"kind": "fixtures"}),
    ("POST /api/v1/players/{kim}/claim/", USERS - {"player", "opponent"}, {"note": "Me"}),
    ("DELETE /api/v1/claims/{claim}/", ORGANISERS | {"outsider"}, {}),
    *(
        (line, ORGANISERS, data)
        for line, data in [
            ("POST /leagues/{season}/settings/", FORM),
            ("POST /leagues/{season}/close/", {}),
            ("POST /leagues/{league}/next/", {"name": "Spring", "swaps": 0}),
            ("POST /api/v1/seasons/{season}/next/", {"name": "Spring", "swaps": 1}),
            ("POST /leagues/{closed}/reopen/", {}),
            ("POST /leagues/{season}/delete/", {}),
            ("POST /leagues/{season}/events/new/", {"name": "Next", "date": "2026-01-09"}),
            ("POST /leagues/{season}/events/attach/", {"event": "{over}"}),
            ("POST /leagues/{season}/events/import/", UPLOAD),
            ("POST /leagues/{season}/events/{leg}/weight/", {"weight": 2}),
            ("POST /leagues/{season}/events/{leg}/detach/", {}),
            ("POST /leagues/{unpaired}/fixtures/pair/", {"first_due": SOON, "days": 7}),
            ("POST /leagues/{league}/fixtures/deadline/", {"number": 1, "due": SOON}),
            ("POST /leagues/{season}/divisions/", {"name": "Juniors"}),
            ("POST /leagues/{season}/divisions/{division}/place/", {"names": "Kim"}),
            ("POST /leagues/{season}/divisions/{division}/rename/", {"name": "Top"}),
            ("POST /leagues/{season}/divisions/{division}/remove/", {}),
            ("POST /leagues/{season}/divisions/{division}/final/", FINAL),
            ("POST /leagues/{season}/members/{member}/remove/", {}),
            ("POST /leagues/{season}/adjustments/", ADJUSTMENT),
            ("POST /leagues/{season}/adjustments/{adjustment}/withdraw/", {}),
            ("POST /players/{kim}/edit/", PLAYER),
            ("POST /claims/{claim}/approve/", {}),
            ("POST /organisations/{host}/duplicates/", {"duplicate": "Kim", "into": "Fay"}),
            ("POST /api/v1/seasons/", SEASON | {"organisation": "{host}"}),
            ("PATCH /api/v1/seasons/{season}/", SEASON | {"placing_points": [3, 2]}),
            ("DELETE /api/v1/seasons/{season}/", {}),
            ("POST /api/v1/seasons/{season}/close/", {}),
            ("POST /api/v1/seasons/{closed}/reopen/", {}),
            ("POST /api/v1/seasons/{season}/events/", {"name": "Next", "date": "2026-01-09"}),
            ("POST /api/v1/seasons/{season}/import/", UPLOAD),
            ("PUT /api/v1/seasons/{season}/events/{over}/", {"weight": 2}),
            ("PUT /api/v1/seasons/{season}/events/{leg}/", {"weight": 2}),
            ("DELETE /api/v1/seasons/{season}/events/{leg}/", {}),
            ("POST /api/v1/seasons/{season}/divisions/", {"name": "Juniors"}),
            ("PUT /api/v1/seasons/{season}/divisions/{division}/", {"name": "Top"}),
            ("DELETE /api/v1/seasons/{season}/divisions/{division}/", {}),
            ("POST /api/v1/seasons/{season}/divisions/{division}/members/", {"names": ["Kim"]}),
            ("POST /api/v1/seasons/{season}/divisions/{division}/final/", FINAL | {"without": []}),
            ("DELETE /api/v1/seasons/{season}/members/{kim}/", {}),
            ("POST /api/v1/seasons/{season}/adjustments/", ADJUSTMENT),
            ("DELETE /api/v1/seasons/{season}/adjustments/{adjustment}/", {}),
            ("POST /api/v1/seasons/{unpaired}/fixtures/", {"first_due": SOON, "days": 7}),
            ("POST /api/v1/seasons/{league}/deadline/", {"number": 1, "due": SOON}),
            ("PUT /api/v1/players/{kim}/", PLAYER),
            ("POST /api/v1/players/{kim}/merge/", {"into": "Fay"}),
            ("POST /api/v1/teams/{team}/merge/", {"into": "<b>Eve"}),
            ("POST /api/v1/claims/{claim}/approve/", {}),
        ]
    ),
]
READS = [
    *gets(
        EVERYONE,
        """
        /leagues/ /leagues/{season}/ /leagues/{season}/events/ /leagues/{season}/charts/
        /leagues/{season}/table.csv /leagues/{season}/calendar.ics /leagues/{closed}/ /leagues/{league}/
        /leagues/{league}/fixtures/ /leagues/{unpaired}/fixtures/ /leagues/{league}/calendar.ics
        /events/{leg}/ /players/{kim}/ /teams/{team}/ /organisations/{host}/ratings/
        /organisations/{host}/calendar.ics /api/v1/seasons/ /api/v1/seasons/{season}/
        /api/v1/seasons/{season}/tables/ /api/v1/seasons/{league}/fixtures/ /api/v1/players/{kim}/
        /api/v1/players/{kim}/results/ /api/v1/teams/{team}/ /api/v1/teams/{team}/results/
        /api/v1/organisations/{host}/ratings/
        """,
    ),
    *gets(USERS, "/leagues/new/ /leagues/new/?kind=fixtures /api/v1/claims/"),
    *gets(
        ORGANISERS,
        """
        /leagues/{season}/log/ /leagues/{season}/settings/ /leagues/{league}/settings/
        /leagues/{season}/divisions/ /leagues/{league}/divisions/ /leagues/{season}/adjustments/
        /leagues/{season}/divisions/{division}/final/ /organisations/{host}/duplicates/
        /organisations/{host}/duplicates/?teams /api/v1/organisations/{host}/duplicates/
        /leagues/{league}/next/ /leagues/{season}/events/new/ /leagues/{season}/events/attach/
        /leagues/{season}/events/import/ /leagues/{season}/divisions/{division}/place/ /players/{kim}/edit/
        """,
    ),
]


def world(cast, known):
    by, old = cast.organiser, known["match_object"].event

    def new_season(names="", format=old.format, **chosen):
        season = seasons.create_season(name="<b>Cup", about="<b>Cup", format=format, by=by, **chosen)
        if names:
            divisions.place(division=season.divisions.get(), entrants=pasted(names, teams=False), by=by)
        return season

    season, closed = new_season("Kim\n<b>Eve"), new_season()
    seasons.close_season(season=closed, by=by)
    rows = b"round,player_a,player_b,wins_a,wins_b,draws\n1,Kim,<b>Eve,1,0,0\n1,player,opponent,1,0,0"
    leg = legs.import_event(season=season, source=Source("results.csv", rows), date=old.date, by=by)
    division = season.divisions.get()
    divisions.rename_division(division=division, name="<b>Cup", by=by)
    divisions.add_division(season=season, name="Rest", by=by)
    league, unpaired = (new_season("player\nopponent\n<b>Eve", kind="fixtures") for _ in range(2))
    fixtures.pair_fixtures(season=league, first_due=timezone.now() + timedelta(days=1), by=by)
    new_season("Rooks", format=Format.objects.named("vanguard-tag"))
    kim = old.organisation.players.get(name="Kim")
    return {
        "season": season.code,
        "closed": closed.code,
        "league": league.code,
        "unpaired": unpaired.code,
        "leg": leg.code,
        "division": division.pk,
        "member": kim.members.get().pk,
        "adjustment": adjustments.adjust(season=season, name="<b>Eve", points=1, reason="<b>Eve", by=by).pk,
        "kim": kim.pk,
        "team": old.organisation.teams.get(name="Rooks").pk,
        "claim": claims.claim_player(player=kim, note="<b>Eve", by=cast.outsider).pk,
    }
