from importlib import import_module

import django


def start_django() -> None:
    """Load the settings and apps, with the Celery application that queues their work."""
    import_module("resumide.celery")
    django.setup()
