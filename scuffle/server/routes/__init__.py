"""Every route of the API. A handler's name and docstring are its name and description in the OpenAPI."""

from scuffle.server.routes import evidence, hosting, playing, public

ROUTES = public.with_description(*hosting.routes, *playing.routes, *evidence.routes, *public.routes)
