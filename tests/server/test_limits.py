import pytest

from arena.server.limits import Limits


@pytest.mark.parametrize(
    ("address", "other", "same"),
    [
        ("192.0.2.1", "192.0.2.1", True),
        ("192.0.2.1", "192.0.2.2", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("2001:db8::1", "2001:db8::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
    ],
)
def test_the_limit_per_address_counts_an_ipv6_network_as_one(address, other, same):
    assert bool(Limits(per_address=1).too_many(address, [other])) == same
