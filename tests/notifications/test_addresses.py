"""The guard's rule alone. Nothing here is looked up or connected to."""

from ipaddress import ip_address

import pytest

from thumbtally.notifications.addresses import NotAllowed, networks_in, require_allowed, target_of

LOOPBACK, OFFICE = networks_in("127.0.0.0/8,::1/128"), networks_in("10.1.0.0/16")
NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 169.254.169.254 172.16.0.1 192.0.0.9 192.168.1.1 198.18.0.1 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2001:db8::1
    2002:a00:1:: fd00:ec2::254 fe80::1 fec0::1 ff02::1
""".split()  # noqa: SIM905


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused(address):
    with pytest.raises(NotAllowed, match="public address"):
        require_allowed(ip_address(address), True, OFFICE)
    with pytest.raises(NotAllowed, match="public address"):
        target_of(f"https://[{address}]/" if ":" in address else f"https://{address}/", [])


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:4700::1", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e"])
def test_a_public_address_takes_https_only(address):
    require_allowed(ip_address(address), True, [])
    with pytest.raises(NotAllowed, match="HTTPS"):
        require_allowed(ip_address(address), False, OFFICE)


@pytest.mark.parametrize(
    ("url", "why"),
    [
        *((f"https://{host}/", "public") for host in ["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "10.0.0.1."]),
        *((f"https://{host}/", "public") for host in ["LOCALHOST", "a.localhost.", "intranet", "db.internal"]),
        ("http://example.com/", "HTTPS"),
        *((url, "HTTPS URL") for url in ["ftp://example.com", "file:///x", "example.com", "https://", "https://a.b:0"]),
        ("https://example.com@10.0.0.1/", "user name"),
        *((f"https://{place}/", "host and port") for place in ["a.b:70000", "a.b:x", "[::1", "a..b", "%31.com"]),
        *((f"https://example.com/{rest}", "ASCII") for rest in ["a b", "\r\nHost: x", "\\@a", "é", "\0"]),
    ],
)
def test_a_url_is_refused_with_its_reason(url, why):
    with pytest.raises(NotAllowed, match=why):
        target_of(url, [])


def test_a_listed_network_allows_itself_only_and_with_plain_http():
    assert target_of("http://localhost:9000/a?b=c#d", LOOPBACK) == (False, "localhost", 9000, "/a?b=c")
    assert target_of("http://10.1.2.3", OFFICE) == (False, "10.1.2.3", 80, "/")
    assert target_of("http://chat.internal", OFFICE).host == "chat.internal"
    assert target_of("https://Example.com", []) == (True, "example.com", 443, "/")
    for url, networks in [("http://10.2.0.1", OFFICE), ("http://[::1]", OFFICE), ("http://example.com", LOOPBACK)]:
        with pytest.raises(NotAllowed):
            target_of(url, networks)
