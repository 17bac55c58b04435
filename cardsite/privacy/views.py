from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from cardsite.privacy import deletion
from cardsite.privacy.export import FILE_NAME, export_for
from cardsite.privacy.forms import DeletionForm
from foundation.accounts.actors import require_user
from foundation.accounts.models import User
from foundation.accounts.services import people
from foundation.errors import Unconfirmed
from foundation.ui.actions import action, is_confirmed
from foundation.ui.pages import bound, refusals_on
from tournaments.events.models import Player


@never_cache
@require_GET
def export(request: HttpRequest) -> FileResponse:
    return FileResponse(export_for(request.user), as_attachment=True, filename=FILE_NAME)


@never_cache
def delete_own_account(request: HttpRequest) -> HttpResponse:
    return _delete(request, require_user(request.user))


@never_cache
def delete_account(request: HttpRequest, pk: int) -> HttpResponse:
    return _delete(request, get_object_or_404(people(by=request.user), pk=pk))


def _delete(request: HttpRequest, person: User) -> HttpResponse:
    is_own = person == request.user
    form = bound(DeletionForm, request, by_password=deletion.confirms_by_password(request.user))
    if form.is_valid():
        with refusals_on(form, "confirmation"):
            deletion.delete_account(user=person, **form.cleaned_data, by=request.user)
            if is_own:
                logout(request)
            messages.success(request, "The account has been deleted.")
            return redirect("home" if is_own else "people")
    outlook = deletion.outlook_for(user=person, by=request.user)
    context = {"person": person, "is_own": is_own, "form": form, "outlook": outlook}
    return render(request, "privacy/delete.html", context)


@action
def anonymise_guest(request: HttpRequest, pk: int) -> Player:
    player = get_object_or_404(Player, pk=pk)
    deletion.require_may_anonymise(request.user, player)
    if not is_confirmed(request):
        raise Unconfirmed(
            f"{player} leaves every unfinished event, and the name is removed everywhere at "
            f"{player.organisation}. The results stay under a neutral name. This cannot be undone."
        )
    deletion.anonymise_guest(player=player, by=request.user)
    return player
