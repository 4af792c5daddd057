from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class Compress(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # An event stream goes on after Django has finished with it.
        if response.get("Content-Type") == "text/event-stream":
            return response
        return super().process_response(request, response)
