"""A commented scenario for each system, as SYSTEM.toml."""

from importlib.resources import files

from events.systems import require_system


def example(system: str) -> str:
    return files(__name__).joinpath(f"{require_system(system)}.toml").read_text(encoding="utf-8")
