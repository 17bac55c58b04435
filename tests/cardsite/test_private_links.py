"""Every link that stands in for an account can be taken back, also from a browser that has opened it."""

import pytest
from django.test import Client

from foundation.accounts import passwords
from tournaments.events import entries, teams
from tournaments.events.models import Event, Seat


def guests(seat, count):
    browsers = [Client() for _ in range(count)]
    for each in browsers:
        each.get(f"/g/{seat.link}/")
    return browsers


@pytest.mark.parametrize("state", [Event.State.OPEN, Event.State.FINISHED])
def test_a_guest_replaces_their_link_and_only_their_browser_keeps_the_seat(new_event, state):
    new_event(["Ann"])
    Event.objects.update(state=state)
    seat = Seat.objects.get()
    own, other = guests(seat, 2)
    own.post(f"/seats/{seat.pk}/link/")
    assert [each.get(f"/seats/{seat.pk}/").status_code for each in (own, other)] == [200, 302]
    assert other.get(f"/g/{seat.link}/").status_code == 404
    other.post(f"/seats/{seat.pk}/link/")
    assert own.get(f"/seats/{seat.pk}/").status_code == 200


def test_an_open_page_loses_the_seat_at_its_next_poll(new_event, cast):
    event = new_event(["Ann"])
    seat = Seat.objects.get()
    [phone], page = guests(seat, 1), f"/events/{event.code}/me/?seat={seat.pk}"
    seen = {"X-Seen": phone.get(page).text.partition('data-version="')[2].partition('"')[0]}
    assert phone.get(page, headers=seen).status_code == 204
    entries.renew_link(seat=seat, by=cast.judge)
    assert phone.get(page, headers=seen).status_code == 302


def test_a_team_withdraws_its_invitations(new_event, cast, as_user):
    event = new_event(preset="trios")
    entry = entries.sign_up(event=event, team="Knights", by=cast.player).entry
    teams.invite(entry=entry, username="opponent", by=cast.player)
    old, page = entry.invitation, entry.get_absolute_url()
    as_user(cast.player).post(f"{page}invitation/")
    assert Client().post(f"/join/{old}/", {"name": "Eve"}).status_code == 404
    assert as_user(cast.opponent).post(f"{page}accept/").status_code == 403
    entry.refresh_from_db()
    Client().post(f"/join/{entry.invitation}/", {"name": "Bo"})
    assert [str(each) for each in entry.seats.all()] == ["player", "Bo"]


def test_whoever_started_a_pad_moves_it_out_of_reach(db):
    own, other = Client(), Client()
    old = own.post("/pads/", {"table": "vanguard:2", "minutes": 30}).url
    other.post(f"{old}address/")
    assert other.get(old).status_code == 200
    new = own.post(f"{old}address/").url
    assert [other.get(f"{old}news/").status_code, own.get(new).status_code] == [404, 200]


def test_a_shared_browser_forgets_its_guest(new_event):
    new_event(["Ann"])
    seat = Seat.objects.get()
    [tablet] = guests(seat, 1)
    assert "forget them" in tablet.get("/sign-in/").text
    tablet.post("/sign-out/")
    assert tablet.get(f"/seats/{seat.pk}/").status_code == 302
    assert "forget them" not in tablet.get("/sign-in/").text


def test_a_secret_address_is_neither_stored_nor_told_to_another_site(new_event, cast, client):
    seat = entries.sign_up(event=new_event(preset="trios"), team="Knights", by=cast.player)
    secret = passwords.issue_link(user=cast.player, by=cast.owner)[1]
    for path in (f"/g/{seat.link}/", f"/join/{seat.entry.invitation}/", f"/password/new/{secret}/"):
        response = client.get(path)
        assert response.status_code < 400
        assert (response["Referrer-Policy"], "no-store" in response["Cache-Control"]) == ("same-origin", True)


def test_staff_are_shown_what_they_can_do_about_a_password(event, cast, as_user):
    page = entries.sign_up(event=event, by=cast.player).get_absolute_url()
    assert "send them to the site's owner" in as_user(cast.organiser).get(page).text
    cast.organiser.is_steward = True
    cast.organiser.save()
    assert f"/people/{cast.player.pk}/password-link/" in as_user(cast.organiser).get(page).text
