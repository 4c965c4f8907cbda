"""How a module of this folder declares who may use its routes: `def routes(world) -> list[Route]`."""

from dataclasses import dataclass, field
from functools import cached_property

from tests.support.people import make_user

SIGNED_IN = frozenset({"owner", "stranger", "staff", "admin"})
EVERYONE = SIGNED_IN | {"anonymous"}
OWNER = frozenset({"owner"})


@dataclass(frozen=True)
class Route:
    name: str
    args: tuple = ()
    allowed: frozenset = OWNER
    method: str = "get"
    data: dict = field(default_factory=dict)


class World:
    """The people who try every route. A module may add its own to `users`, such as another centre's staff."""

    def __init__(self):
        self.owner = make_user("owner")
        self.stranger = make_user("stranger")
        self.staff = make_user("staff", role="staff")
        self.admin = make_user("admin", role="admin")
        self.users = {name: getattr(self, name) for name in sorted(SIGNED_IN)} | {"anonymous": None}

    @cached_property
    def analysis(self):
        """The owner's uploaded resume, read and scored against a posting."""
        from tests.support.analyses import make_analysis

        return make_analysis(self.owner)
