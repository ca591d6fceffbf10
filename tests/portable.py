"""What the tests must do differently on Windows."""

import ctypes
import os
import re
import stat
import sys

WINDOWS = sys.platform == "win32"

# Wine's console claims to take escape sequences and does not, so the prompt is told to use the older console calls.
_ON_WINE = "import prompt_toolkit.output.windows10 as w, scuffle.cli as c; w.is_win_vt100_enabled = bool; c.main()"
_WINE_PYTHON = os.environ.get("WINE_PYTHON")
SCUFFLE = ["wine", _WINE_PYTHON, "-c", _ON_WINE] if _WINE_PYTHON else [sys.executable, "-m", "scuffle"]
"""The command, for the tests that `.ci/windows` also runs from Linux."""


def is_private(path):
    """Whether only its owner may read it. On Windows, the system's own account may too."""
    if not WINDOWS:
        return stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600)
    security, descriptor, rules = ctypes.windll.advapi32, ctypes.create_string_buffer(4096), ctypes.c_wchar_p()
    assert security.GetFileSecurityW(str(path), 4, descriptor, 4096, ctypes.byref(ctypes.c_ulong()))
    assert security.ConvertSecurityDescriptorToStringSecurityDescriptorW(descriptor, 1, 4, ctypes.byref(rules), None)
    return len(set(re.findall(r"\(A;[^)]*;([^;)]+)\)", rules.value)) - {"SY"}) == 1
