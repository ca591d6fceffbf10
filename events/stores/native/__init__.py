"""The one place that knows the operating system. `posix` and `windows` give the same calls, and import nothing else
of Scuffle's. For files, most code wants `events.stores.disk`, which is built on these."""

import sys

if sys.platform == "win32":
    from events.stores.native import windows as native
else:
    from events.stores.native import posix as native

__all__ = ["native"]
