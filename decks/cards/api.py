from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import exceptions, parsers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from decks.cards.models import Card
from decks.cards.search import search_cards
from decks.cards.tasks import request_import
from decks.games.registry import GAMES
from foundation.accounts.actors import require_editor
from foundation.api import PlainSerializer, valid_input
from foundation.jobs.api import JobSerializer


class CardSerializer(serializers.ModelSerializer[Card]):
    numbers: "serializers.SlugRelatedField[Card]" = serializers.SlugRelatedField(
        source="printings", slug_field="number", many=True, read_only=True
    )
    wording = serializers.CharField(help_text="What the engine does with the card.")

    class Meta:
        model = Card
        fields = ["game", "slug", "name", "numbers", "facts", "printed_text", "automation", "wording"]


class ImportSerializer(PlainSerializer):
    files = serializers.ListField(source="uploads", child=serializers.FileField(), allow_empty=False)
    dry_run = serializers.BooleanField(default=False)


_FILTERS = sorted({filter_.fact for game in GAMES.values() for filter_ in game.filters})


@extend_schema_view(
    list=extend_schema(
        parameters=[
            OpenApiParameter("q", description="Words to find in a card's name, numbers, facts or text."),
            OpenApiParameter(
                "automated", description="Any value keeps only the cards that the engine plays."
            ),
            *(OpenApiParameter(fact) for fact in _FILTERS),
        ]
    )
)
class Cards(viewsets.ReadOnlyModelViewSet[Card]):
    """One game's cards."""

    queryset = Card.objects.none()
    serializer_class = CardSerializer
    lookup_field = "slug"

    def _game(self) -> str:
        if self.kwargs["game"] not in GAMES:
            raise exceptions.NotFound(f"The games are: {', '.join(GAMES)}.")
        return str(self.kwargs["game"])

    def get_queryset(self) -> QuerySet[Card]:
        query = self.request.query_params.dict()
        return search_cards(GAMES[self._game()], query, by=self.request.user).prefetch_related("printings")

    @extend_schema(request=ImportSerializer, responses={202: JobSerializer})
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[parsers.MultiPartParser])
    def upload(self, request: Request, game: str) -> Response:
        """Import card files. The job's result is the report."""
        require_editor(request.user)
        job = request_import(game=self._game(), by=request.user, **valid_input(ImportSerializer, request))
        return Response(JobSerializer(job).data, status=202)
