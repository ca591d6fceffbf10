"""Every route of the API. A handler's name and docstring are its name and description in the OpenAPI."""

from scuffle.server.routes import evidence, hooks, hosting, playing, public, qr_codes, reference, summaries

ROUTES = public.with_description(
    *hosting.routes,
    *hooks.routes,
    *playing.routes,
    *evidence.routes,
    *summaries.routes,
    *reference.routes,
    *qr_codes.routes,
    *public.routes,
)
