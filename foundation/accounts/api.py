from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.accounts import services
from foundation.accounts.actors import require_user
from foundation.accounts.models import ApiToken, User
from foundation.api import PlainSerializer, valid_input


class PersonSerializer(serializers.ModelSerializer[User]):
    is_owner = serializers.BooleanField(source="is_superuser")

    class Meta:
        model = User
        fields = ["id", "username", "is_editor", "is_judge", "is_owner"]


class EditorSerializer(PlainSerializer):
    is_editor = serializers.BooleanField()


class JudgeSerializer(PlainSerializer):
    is_judge = serializers.BooleanField()


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(PlainSerializer):
    id = serializers.IntegerField()
    secret = serializers.CharField(help_text="Shown this once.")


class People(mixins.ListModelMixin, viewsets.GenericViewSet[User]):
    """The site's accounts, for its owner."""

    queryset = User.objects.none()
    serializer_class = PersonSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[User]:
        return services.people(by=self.request.user)

    @action(detail=False)
    def me(self, request: Request) -> Response:
        """The account that is signed in."""
        return Response(PersonSerializer(require_user(request.user)).data)

    @extend_schema(request=EditorSerializer)
    @action(detail=True, methods=["put"])
    def editor(self, request: Request, pk: str) -> Response:
        """Give or take the right to import cards."""
        user = self.get_object()
        services.set_editor(user=user, by=request.user, **valid_input(EditorSerializer, request))
        return Response(PersonSerializer(user).data)

    @extend_schema(request=JudgeSerializer)
    @action(detail=True, methods=["put"])
    def judge(self, request: Request, pk: str) -> Response:
        """Give or take the right to answer questions and publish rulings."""
        user = self.get_object()
        services.set_judge(user=user, by=request.user, **valid_input(JudgeSerializer, request))
        return Response(PersonSerializer(user).data)


class Tokens(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[ApiToken]):
    """Your API tokens."""

    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[ApiToken]:
        return services.tokens_of(self.request.user)

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        token, secret = services.create_token(by=request.user, **valid_input(TokenSerializer, request))
        return Response({"id": token.pk, "secret": secret}, status=201)

    def perform_destroy(self, instance: ApiToken) -> None:
        services.revoke_token(token=instance, by=self.request.user)
