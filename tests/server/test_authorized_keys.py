"""Lines of `authorized_keys`, by the section on that file in sshd(8)."""

import time

import asyncssh
import pytest

from arena.engine.errors import ArenaError
from arena.server.auth import Auth

KEY, OTHER = (asyncssh.generate_private_key("ssh-ed25519").convert_to_public() for _ in range(2))
HERE = "127.0.0.1"
ADMITTED = [
    "KEY",
    "  KEY\tZoë's laptop, 漢字",
    'KEY a "comment',
    "KEY\r",
    "restrict KEY",
    'Restrict,PTY,no-X11-forwarding,command="say \\"a, b\\" é" KEY',
    'environment="A=b",environment="C=d",permitopen="h:1",permitlisten="2",tunnel="0" KEY',
    'from="10.*,127.0.0.?" KEY',
    'FROM="127.0.0.0/8,!127.0.0.2"\tKEY',
    'expiry-time="29990101" KEY',
    'expiry-time="299901011200Z" KEY',
    'from="10.9.9.9" KEY\nfrom="127.0.0.1" KEY',
]
REFUSED = [
    "# KEY",
    "OTHER comment\x0cKEY",
    "OTHER comment\u2028KEY",
    'from="10.9.9.9" KEY',
    'From="10.9.9.9" KEY',
    'from="*,!127.0.0.1" KEY',
    'from="!10.9.9.9" KEY',
    'from="[1]27.0.0.1" KEY',
    'expiry-time="20200101" KEY',
    'expiry-time="20200101000000Z",expiry-time="29990101" KEY',
    "cert-authority KEY",
]
BAD = [
    'form="10.9.9.9" KEY',
    "no-ptty KEY",
    'restrict="yes" KEY',
    "from KEY",
    "from=127.0.0.1 KEY",
    'from="" KEY',
    'from="127.0.0.1 KEY',
    'from="*"pty KEY',
    'from="*", pty KEY',
    'from="*",from="*" KEY',
    'from="*,!127.0.0.1/8" KEY',
    'expiry-time="tomorrow" KEY',
    'expiry-time="29991301" KEY',
    'expiry-time="2999010112" KEY',
    'principals="ada" KEY',
    "ssh-ed25519 AAAA",
    "nonsense",
]


@pytest.fixture
def reading(tmp_path):
    def read(text):
        for name, key in (("KEY", KEY), ("OTHER", OTHER)):
            text = text.replace(name, key.export_public_key().decode().strip())
        (tmp_path / "keys").write_bytes(text.encode(errors="surrogateescape"))
        return Auth(HERE, tmp_path / "keys")

    return read


@pytest.mark.parametrize("line", [*ADMITTED, "KEY Zo\udceb in Latin-1", *REFUSED], ids=ascii)
def test_a_sound_line_admits_its_key_as_its_options_say(reading, line, caplog):
    assert reading(line).admits(KEY, HERE) == (line not in REFUSED)
    assert caplog.messages == []


@pytest.mark.parametrize("line", [*BAD, "verify-required KEY"])
def test_a_bad_line_refuses_only_its_own_key_and_the_log_names_it_once(reading, line, caplog):
    auth = reading(f"# Friends\n\n{line}\nOTHER\n")
    assert (auth.admits(KEY, HERE), auth.admits(OTHER, HERE)) == (False, True)
    (message,) = caplog.messages
    assert "keys, line 3, lets no one in" in message


def test_the_log_names_a_misspelt_option(reading, caplog):
    reading('restrict,form="10.9.9.9" KEY')
    assert 'form="10.9.9.9"' in caplog.text


def test_a_key_expires_while_the_server_runs_by_local_time_or_utc(reading, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-2")
        time.tzset()
        auth = reading('expiry-time="20300101" KEY\nexpiry-time="20300101Z" OTHER')
    time.tzset()
    new_year, verdicts = 1893456000, []
    for hours in (-3, -1, 1):
        monkeypatch.setattr(time, "time", lambda hours=hours: new_year + hours * 3600)
        verdicts.append((auth.admits(KEY, HERE), auth.admits(OTHER, HERE)))
    assert verdicts == [(True, True), (False, True), (False, False)]


def test_an_ipv4_client_of_an_ipv6_socket_is_matched_by_its_ipv4_address(reading):
    assert not reading('from="*,!192.0.2.0/24" KEY').admits(KEY, "::ffff:192.0.2.7")


def test_only_an_authority_vouches_for_names_and_only_within_its_options(reading):
    auth = reading('cert-authority,principals="ada,bo",from="127.*" KEY\nOTHER')
    asked = [(KEY, "ada", HERE), (KEY, "cy", HERE), (KEY, "ada", "192.0.2.7"), (OTHER, "ada", HERE)]
    assert [auth.trusts(*one) for one in asked] == [True, False, False, False]


def test_a_file_of_something_else_stops_the_server_from_starting_and_is_not_quoted(reading, caplog):
    secret = asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()
    with pytest.raises(ArenaError, match="not a list of public keys"):
        reading(secret)
    assert secret.splitlines()[2][:20] not in caplog.text
