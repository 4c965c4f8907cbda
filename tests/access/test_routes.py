from importlib import import_module
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from tests.access.harness import World
from tests.support.people import client_of

AREAS = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - {"harness", "test_routes"})
pytestmark = pytest.mark.django_db


def routes_of(area, world):
    return import_module(f"tests.access.{area}").routes(world)


def route_names(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}"
        elif getattr(pattern.urlconf_module, "__name__", "") != "allauth.urls":
            yield from route_names(pattern, f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix)


def turned_away(response):
    sent_to_sign_in = response.headers.get("Location", "").startswith(reverse("account_login"))
    return response.status_code in (401, 403, 404) or sent_to_sign_in


def writes(queries):
    statements = [query["sql"] for query in queries]
    return [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]


@pytest.mark.parametrize("area", AREAS)
def test_each_route_admits_only_its_people(area):
    world = World()
    routes = routes_of(area, world)
    clients = {role: client_of(user) for role, user in world.users.items()}
    wrong = []
    for route in routes:
        for role, client in clients.items():
            cookies = client.cookies.copy()
            with transaction.atomic(), CaptureQueriesContext(connection) as queries:
                response = getattr(client, route.method)(reverse(route.name, args=route.args), route.data)
                written = writes(queries)
                transaction.set_rollback(True)
            client.cookies = type(client.cookies)(cookies)
            if role in route.allowed:
                right = not turned_away(response) and response.status_code not in (405, 500)
            else:
                right = turned_away(response) and not written
            if not right:
                wrong.append((route.name, route.method, role, response.status_code))
    assert routes
    assert not wrong


def test_every_route_is_declared():
    declared = set()
    for area in AREAS:
        with transaction.atomic():
            declared |= {route.name for route in routes_of(area, World())}
            transaction.set_rollback(True)
    assert set(route_names(get_resolver())) == declared
