"""Which URLs a webhook may have, so that it cannot be used to reach a private network.

Nothing here looks a name up or makes a connection.
"""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")
_PRIVATE_NAME = re.compile(r"[^.]+|.*\.(internal|local|localdomain|home\.arpa)")
_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Protocol assignments, and tunnels that can end at any IPv4 address. Python's releases differ on these.
_SPECIAL = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")]


class NotAllowed(ValueError):
    """Its text completes the sentence "The URL ..."."""


class Target(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str


def networks_in(text: str) -> Networks:
    return [ip_network(each.strip(), strict=False) for each in text.split(",") if each.strip()]


def require_allowed(address: Address, secure: bool, networks: Networks) -> None:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if any(address in network for network in networks):
        return
    if not _is_public(address):
        raise NotAllowed("must lead to a public address, or to a network that WebhookNetworks lists")
    if not secure:
        raise NotAllowed("must be HTTPS, unless it leads to a network that WebhookNetworks lists")


def _is_public(address: Address) -> bool:
    if address in _NAT64:
        address = IPv4Address(address.packed[-4:])
    if any(address in network for network in _SPECIAL) or (address.version == 6 and address not in _GLOBAL_UNICAST):
        return False
    return address.is_global and not address.is_multicast


def target_of(url: str, networks: Networks) -> Target:
    """Refuses what the URL itself shows to be wrong. Where a name leads is checked when the connection is made."""
    if not re.fullmatch(r"[!-\[\]-~]+", url):
        raise NotAllowed("must be ASCII with no spaces or backslashes; percent-encode the rest")
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise NotAllowed("must have a valid host and port") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or port == 0:
        raise NotAllowed("must be an HTTPS URL, such as https://example.com/thumbtally")
    if "@" in parts.netloc:
        raise NotAllowed("must hold no user name or password; the signature shows who is calling")
    secure = parts.scheme == "https"
    _require_host(parts.hostname.removesuffix("."), secure, networks)
    path = parts.path or "/"
    if parts.query:
        path += f"?{parts.query}"
    default_port = 443 if secure else 80
    return Target(secure, parts.hostname, port or default_port, path)


def _require_host(host: str, secure: bool, networks: Networks) -> None:
    address = _address_literal(host)
    if address:
        require_allowed(address, secure, networks)
    elif not _NAME.fullmatch(host) or len(host) > 253:
        raise NotAllowed("must have a valid host and port")
    elif all(network.is_loopback for network in networks):  # Otherwise any name may lead to a listed network.
        if _PRIVATE_NAME.fullmatch(host):
            raise NotAllowed("must lead to a public address, and this name is a private one")
        if not secure:
            raise NotAllowed("must be HTTPS, unless it leads to a network that WebhookNetworks lists")


def _address_literal(host: str) -> Address | None:
    """The address that the host stands for without a lookup, if any."""
    if host == "localhost" or host.endswith(".localhost"):
        return IPv4Address("127.0.0.1")
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError):  # A resolver also takes 2130706433, 0x7f.1 and 0177.0.0.1.
        return IPv4Address(socket.inet_aton(host))
    return None
