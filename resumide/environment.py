"""Where Resumide keeps its data, and the secret that it makes on first run."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from apps.core.engine.errors import Refusal


def setting(name: str, default: str = "") -> str:
    return os.environ.get(f"RESUMIDE_{name}", "").strip() or default


def switch(name: str) -> bool:
    return setting(name).lower() in ("1", "true", "yes", "on")


def number(name: str, default: int) -> int:
    value = setting(name, str(default))
    if not value.isdecimal():
        raise Refusal(f"RESUMIDE_{name} must be a whole number, not {value!r}.")
    return int(value)


def amount(name: str, default: float) -> float:
    value = setting(name, str(default))
    if not value.replace(".", "", 1).isdecimal():
        raise Refusal(f"RESUMIDE_{name} must be a number such as 0.25, not {value!r}.")
    return float(value)


def data_folder() -> Path:
    folder = Path(setting("DATA") or user_data_path("resumide")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(
            f"The data folder {folder} cannot be made ({error.strerror}). Set RESUMIDE_DATA to another."
        ) from error
    return folder


def kept_secret(path: Path) -> str:
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(64))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
