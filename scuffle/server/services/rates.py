"""How often one address may call."""

import math
import time
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network

from scuffle.server.problems import busy
from scuffle.server.settings import Settings

LOOPBACK = "loopback"

_MINUTE = 60


def caller_at(host: str) -> str:
    """What a limit is counted against. One home has a whole /64 of IPv6 addresses."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return LOOPBACK
    return str(ip_network((int(address), 64), strict=False) if address.version == 6 else address)


class Rates:
    """Each caller may run up a minute's allowance at once, and earns it back evenly."""

    def __init__(self, settings: Settings, clock: Callable[[], float] = time.monotonic) -> None:
        self._settings = settings
        self._clock = clock
        self._clear_at: dict[str, float] = {}

    def charge(self, caller: str, cost: int = 1) -> None:
        limit = self._settings.rate_limit
        if not limit or (caller == LOOPBACK and not self._settings.limits_loopback):
            return
        now = self._clock()
        owed = max(self._clear_at.get(caller, now) - now, 0) + _MINUTE * min(cost, limit) / limit
        if owed > _MINUTE:
            raise busy(f"Past the limit of {limit:,} requests a minute", math.ceil(owed - _MINUTE))
        self._clear_at[caller] = now + owed

    def sweep(self) -> None:
        now = self._clock()
        self._clear_at = {caller: at for caller, at in self._clear_at.items() if at > now}
