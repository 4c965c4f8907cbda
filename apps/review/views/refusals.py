from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from apps.core.engine.errors import Refusal


@contextmanager
def shown_on(form: BaseForm) -> Iterator[None]:
    """A refusal leaves the block and becomes the form's error, so that what was typed comes back with it."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.message)
