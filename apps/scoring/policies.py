from apps.accounts.models import User
from apps.scoring.engine.policy import CURRENT_POLICY


def policy_version_for(user: User) -> str:
    """The one place that decides which policy is a user's current one. Any other is legacy to them."""
    return CURRENT_POLICY
