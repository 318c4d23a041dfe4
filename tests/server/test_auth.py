import asyncssh
import pytest

from arena.engine.errors import ArenaError
from arena.server.auth import Auth, host_key

KEY = asyncssh.generate_private_key("ssh-ed25519").convert_to_public()


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "arena.example", "127.0.0.1.example"])
def test_beyond_loopback_the_host_must_say_who_may_play(host):
    with pytest.raises(ArenaError, match="--authorized-keys FILE, or --open"):
        Auth(host)
    assert Auth(host, open_to_all=True).admits_guests


@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "localhost"])
def test_on_loopback_anyone_may(host):
    assert Auth(host).admits(KEY, host)


def test_a_list_of_keys_that_goes_bad_lets_no_one_in(tmp_path):
    path, line = tmp_path / "keys", KEY.export_public_key()
    path.write_bytes(b'from="192.0.2.*" ' + line)
    auth = Auth("127.0.0.1", path)
    assert (auth.admits(KEY, "192.0.2.7"), auth.admits(KEY, "127.0.0.1"), auth.admits_guests) == (True, False, False)
    for content, admitted in [(b"nonsense", False), (b"\xef\xbb\xbf" + line[:-1] + b"\r\n", True), (b"", False)]:
        path.write_bytes(content)
        assert auth.admits(KEY, "192.0.2.7") == admitted
    path.write_bytes(line)
    assert auth.admits(KEY, "192.0.2.7")
    path.unlink()
    assert not auth.admits(KEY, "192.0.2.7")


def test_the_host_key_is_made_once_kept_private_and_never_replaced(tmp_path):
    data = tmp_path / "data"
    assert host_key(data) == host_key(data)
    assert (data / "host_key").stat().st_mode & 0o077 == data.stat().st_mode & 0o077 == 0
    (data / "host_key").write_text("damaged")
    with pytest.raises(ArenaError, match="damaged"):
        host_key(data)
    assert (data / "host_key").read_text() == "damaged"
