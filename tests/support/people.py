from django.test import Client

from apps.accounts.models import User

PASSWORD = "correct horse battery"


def make_user(name, **fields):
    return User.objects.create_user(f"{name}@example.com", PASSWORD, **fields)


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client
