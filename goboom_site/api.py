"""The HTTP API, put together from each app's routes."""

from collections.abc import Sequence
from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.security import HttpBearer

import games.api
import tournaments.api
from accounts import limits
from accounts.signing_in.tokens import player_for_token

ABOUT = """
Players, finished matches, records, leaderboards and tournaments. Without a token you get what is
public. With one, made under **My account** and sent as `Authorization: Bearer TOKEN`, you also get
what you could see signed in, and a bot account can play. A list gives its `items` and the address
of the `next` page. An error gives its `detail`, and a 429 says in `Retry-After` how many seconds
to wait. Times and days are in UTC.
"""


class OptionalToken(HttpBearer):
    """Authenticates by a bearer token if there is one, and counts the request against the limit.

    A wrong token is refused, or a program would take the public half for the whole.
    """

    def __call__(self, request: HttpRequest) -> object:
        has_token = self.header in request.headers
        player = super().__call__(request) if has_token else None
        limits.API.spend(request, player.pk if player else "")
        if has_token and player is None:
            reason = "That token is wrong or revoked. Send 'Authorization: Bearer TOKEN'."
            raise HttpError(401, reason)
        # The one thing that a cookie does here. Every list holds what strangers have typed.
        if not has_token and request.user.is_authenticated and request.user.is_child:
            raise HttpError(403, "The API is not for children's accounts.")
        return player or "anyone"

    def authenticate(self, request: HttpRequest, token: str) -> object:
        return player_for_token(token)


class API(NinjaAPI):
    """Ninja's API, with optional tokens in its schema and answers that are never cached."""

    def get_openapi_operation_id(self, operation: Any) -> str:
        """Return the view's own name.

        Generated clients name their methods after this, so it must outlast a module's name.
        """
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**where)
        for path in schema["paths"].values():
            for operation in path.values():
                if "playing" not in operation["tags"]:  # an empty entry makes a token optional
                    operation["security"] = [{}, *operation["security"]]
        return schema

    def create_response(self, request: HttpRequest, data: Any, **how: Any) -> HttpResponse:
        response = super().create_response(request, data, **how)
        response["Cache-Control"] = "no-store"
        if response.status_code == 401:
            response["WWW-Authenticate"] = "Bearer"
        return response


api = API(
    title="Go Boom API",
    version="1",
    description=ABOUT,
    urls_namespace="api",
    auth=OptionalToken(),
    docs=Swagger({"validatorUrl": None}),  # which would be on another host
    docs_decorator=csp_update({"img-src": ["'self'", "data:"]}),
)
api.add_router("", games.api.router)
api.add_router("", tournaments.api.router)


@api.exception_handler(ValidationError)
def invalid_request(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """Answer 422, with a sentence for each parameter that is wrong."""
    wrong_form = f"This is not in the form that {reverse('api:openapi-view')} gives"
    reasons = [
        f"{_parameter_name(one['loc'])}: {wrong_form if 'pattern' in one['type'] else one['msg']}."
        for one in error.errors
    ]
    return api.create_response(request, {"detail": " ".join(reasons)}, status=422)


@api.exception_handler(limits.TooMany)
def too_many_requests(request: HttpRequest, many: limits.TooMany) -> HttpResponse:
    return many.apply_to(api.create_response(request, {"detail": str(many)}, status=many.status))


def _parameter_name(location: Sequence[str | int]) -> str:
    """Return the name of the parameter, and not the place in its list."""
    return [part for part in location if isinstance(part, str)][-1]


def not_found(request: HttpRequest, rest: str) -> HttpResponse:
    """Answer 404 in JSON, for any address under the API that has no route."""
    detail = f"The API has no such address. {reverse('api:openapi-view')} lists them."
    return api.create_response(request, {"detail": detail}, status=404)
