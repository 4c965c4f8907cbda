import pytest

from apps.core import rates
from apps.core.engine import limits
from apps.core.engine.errors import Refusal


def test_each_user_has_their_own_allowance(owner, stranger, monkeypatch):
    monkeypatch.setitem(limits.RATES, "export", 2)
    monkeypatch.setattr(rates, "HOUR_SECONDS", 10**9)  # so that the hour cannot turn mid-test
    rates.spend(owner, "export")
    rates.spend(owner, "export")
    with pytest.raises(Refusal, match="Try again in"):
        rates.spend(owner, "export")
    rates.spend(owner, "upload")
    rates.spend(stranger, "export")
