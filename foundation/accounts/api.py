from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.accounts import passwords, services
from foundation.accounts.actors import require_user
from foundation.accounts.models import ApiToken, User
from foundation.accounts.views.people import password_link_address
from foundation.api import PlainSerializer, valid_input


class PersonSerializer(serializers.ModelSerializer[User]):
    is_owner = serializers.BooleanField(source="is_superuser")
    is_suspended = serializers.SerializerMethodField()

    class Meta:
        model = User
        fields = ["id", "username", "is_editor", "is_judge", "is_steward", "is_owner", "is_suspended"]

    def get_is_suspended(self, user: User) -> bool:
        return not user.is_active


class OwnSerializer(PersonSerializer):
    class Meta(PersonSerializer.Meta):
        fields = [*PersonSerializer.Meta.fields, "email"]


class EditorSerializer(PlainSerializer):
    is_editor = serializers.BooleanField()


class JudgeSerializer(PlainSerializer):
    is_judge = serializers.BooleanField()


class StewardSerializer(PlainSerializer):
    is_steward = serializers.BooleanField()


class SuspensionSerializer(PlainSerializer):
    is_suspended = serializers.BooleanField()


class PasswordLinkSerializer(PlainSerializer):
    url = serializers.URLField(help_text="Shown this once.")
    expires_at = serializers.DateTimeField()


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at", "last_used_on"]


class NewTokenSerializer(PlainSerializer):
    id = serializers.IntegerField()
    secret = serializers.CharField(help_text="Shown this once.")


@extend_schema_view(list=extend_schema(parameters=[OpenApiParameter("q", description="Part of a username.")]))
class People(mixins.ListModelMixin, viewsets.GenericViewSet[User]):
    """The site's accounts, for its owner and its stewards."""

    queryset = User.objects.none()
    serializer_class = PersonSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[User]:
        return services.people(by=self.request.user, words=self.request.query_params.get("q", "").strip())

    @extend_schema(responses=OwnSerializer)
    @action(detail=False)
    def me(self, request: Request) -> Response:
        """The account that is signed in."""
        return Response(OwnSerializer(require_user(request.user)).data)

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

    @extend_schema(request=StewardSerializer)
    @action(detail=True, methods=["put"])
    def steward(self, request: Request, pk: str) -> Response:
        """Give or take the right to make password links."""
        user = self.get_object()
        services.set_steward(user=user, by=request.user, **valid_input(StewardSerializer, request))
        return Response(PersonSerializer(user).data)

    @extend_schema(request=SuspensionSerializer)
    @action(detail=True, methods=["put"])
    def suspension(self, request: Request, pk: str) -> Response:
        """Suspend the account, or reinstate it."""
        user = self.get_object()
        services.set_suspended(user=user, by=request.user, **valid_input(SuspensionSerializer, request))
        return Response(PersonSerializer(user).data)

    @extend_schema(request=None, responses={201: PasswordLinkSerializer})
    @action(detail=True, methods=["post"], url_path="password-link")
    def password_link(self, request: Request, pk: str) -> Response:
        """Make a link with which the user chooses a new password, once. It replaces any earlier one."""
        link, secret = passwords.issue_link(user=self.get_object(), by=request.user)
        made = {"url": password_link_address(request, secret), "expires_at": link.expires_at}
        return Response(PasswordLinkSerializer(made).data, status=201)

    @extend_schema(responses={204: None})
    @password_link.mapping.delete
    def cancel_password_link(self, request: Request, pk: str) -> Response:
        """Make the account's link stop working. Anybody may cancel their own."""
        user = require_user(request.user)
        passwords.cancel_link(user=user if pk == str(user.pk) else self.get_object(), by=user)
        return Response(status=204)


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
