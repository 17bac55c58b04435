from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from decks.builder.serializers import ContentsSerializer, LineSerializer, contents_data
from tournaments.events import deck_lists, entries, judging, penalties, teams
from tournaments.events.access import require_holder_or_staff
from tournaments.events.api import entry_serializers as s
from tournaments.events.api.base import ServiceViewSet
from tournaments.events.api.penalties import NewPenaltySerializer, PenaltySerializer
from tournaments.events.models import Penalty, Seat


class Seats(mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ServiceViewSet[Seat]):
    """One player's place in an entry, and their deck. Deleting it takes the player out of their team."""

    queryset = Seat.objects.select_related("player", "entry__event__organisation")
    serializer_class = s.SeatSerializer

    def perform_destroy(self, instance: Seat) -> None:
        self.call(teams.remove_member, seat=instance)

    @extend_schema(responses=ContentsSerializer)
    @action(detail=True)
    def deck(self, request: Request, pk: str) -> Response:
        """The registered list: for its player and the staff, and for all once it is published."""
        seat = self.get_object()
        if not seat.shows_its_list_to(request.user):
            self.permission_denied(request, "The event's deck lists are not published.")
        if seat.revision is None:
            raise exceptions.NotFound("This player has registered no list.")
        data = contents_data(seat.revision.contents(seat.event.format), seat.event.date)
        # In the order by which a deck check counts them.
        return Response({**data, "lines": LineSerializer(judging.registered_lines(seat), many=True).data})

    @extend_schema(request=s.RegistrationSerializer)
    @deck.mapping.put
    def register(self, request: Request, pk: str) -> Response:
        """Register a deck as it is now."""
        self.call(deck_lists.register_deck, s.RegistrationSerializer, seat=self.get_object())
        return self.show_again()

    @extend_schema(request=s.DeckLogSerializer)
    @action(detail=True, methods=["put"], url_path="deck-log")
    def deck_log(self, request: Request, pk: str) -> Response:
        """Register a Deck Log code in place of a list."""
        self.call(deck_lists.register_deck_log, s.DeckLogSerializer, seat=self.get_object())
        return self.show_again()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="accept-deck")
    def accept_deck(self, request: Request, pk: str) -> Response:
        """Accept a deck that could not be checked in full."""
        self.call(deck_lists.accept_deck, seat=self.get_object())
        return self.show_again()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="renew-link")
    def renew_link(self, request: Request, pk: str) -> Response:
        """Replace the private link. The old one stops working."""
        self.call(entries.renew_link, seat=self.get_object())
        return self.show_again()

    @extend_schema(responses=s.DeckCheckSerializer(many=True))
    @action(detail=True, url_path="deck-checks", pagination_class=None)
    def deck_checks(self, request: Request, pk: str) -> Response:
        """For the player and the staff."""
        seat = self.get_object()
        require_holder_or_staff(request.user, seat)
        return self.show(s.DeckCheckSerializer, seat.deck_checks.all(), many=True)

    @extend_schema(request=s.NewDeckCheckSerializer, responses={201: s.DeckCheckSerializer})
    @deck_checks.mapping.post
    def check_deck(self, request: Request, pk: str) -> Response:
        """Record a check against the registered list."""
        check = self.call(judging.check_deck, s.NewDeckCheckSerializer, seat=self.get_object())
        return self.show(s.DeckCheckSerializer, check, status=201)

    @extend_schema(responses=PenaltySerializer(many=True))
    @action(detail=True, url_path="penalties", url_name="penalties", pagination_class=None)
    def history(self, request: Request, pk: str) -> Response:
        """For the player and the staff: the player's penalties in the organisation's events."""
        seat = self.get_object()
        require_holder_or_staff(request.user, seat)
        return self.show(
            PenaltySerializer,
            Penalty.objects.visible_to(request.user).filter(seat__player=seat.player),
            many=True,
        )

    @extend_schema(request=NewPenaltySerializer, responses={201: PenaltySerializer})
    @history.mapping.post
    def penalise(self, request: Request, pk: str) -> Response:
        """Give a penalty, and apply it."""
        penalty = self.call(penalties.give_penalty, NewPenaltySerializer, seat=self.get_object())
        return self.show(PenaltySerializer, penalty, status=201)
