"""Whether a pit's server must prove who it is, and what to tell someone when it cannot."""

import os
import ssl
from collections.abc import Mapping
from ipaddress import IPv6Address, ip_address
from pathlib import Path
from typing import Any

from psycopg import pq
from psycopg.conninfo import make_conninfo

_DECIDING = ("host", "hostaddr", "service", "sslmode", "sslrootcert")
_NAME_THE_AUTHORITY = "add sslrootcert=FILE to the URL, with the certificate of the authority that signed it"
_ADVICE = {
    "certificate verify failed": "The server's certificate is out of date, or from an authority that is not "
    f"trusted here: {_NAME_THE_AUTHORITY}.",
    "root certificate file": f"The server's certificate cannot be checked: {_NAME_THE_AUTHORITY}.",
    "does not match host name": "Use the name on the certificate as the URL's host, and add hostaddr=ADDRESS "
    "if that name cannot be looked up.",
    "host name must be specified": "Add host=NAME to the URL, with the name on the server's certificate.",
    "server does not support SSL": "Turn ssl on in PostgreSQL, or add sslmode=disable to the URL to trust "
    "whatever answers and send everything in the clear.",
}
"""By libpq's words, since it gives no error code for a failed connection."""


def tls_settings(given: Mapping[str, Any]) -> dict[str, str]:
    """What to connect with, over and above what the URL has given.

    Only the URL can waive the check. A PGSSLMODE may have been set for some other program.
    """
    found, settings = _as_libpq_reads(given), {}
    # psycopg looks PGHOST up for itself, even where libpq takes the host from a service file.
    hosts = found.get("host", ""), found.get("hostaddr", ""), given.get("host", os.getenv("PGHOST", ""))
    if not given.get("sslmode") and not all(map(_is_local, ",".join(hosts).split(","))):
        settings["sslmode"] = "verify-full"
    if (found | settings).get("sslmode") == "verify-full" and (roots := _roots_to_name(found)):
        settings["sslrootcert"] = roots
    return settings


def tls_advice(failure: str) -> str | None:
    return next((advice for words, advice in _ADVICE.items() if words in failure), None)


def _as_libpq_reads(given: Mapping[str, Any]) -> dict[str, str]:
    """With what the environment and any service file add.

    libpq tells that only of a connection. This one has an invalid setting, so it never opens a socket.
    """
    named: dict[str, Any] = {key: given[key] for key in _DECIDING if given.get(key)}
    probe = pq.PGconn.connect_start(make_conninfo(**named, channel_binding="invalid").encode())
    try:
        return {option.keyword.decode(): os.fsdecode(option.val) for option in probe.info if option.val}
    finally:
        probe.finish()


def _is_local(host: str) -> bool:
    """By its spelling alone, since whoever answers for the network's names could make any of them local."""
    if not host or host.startswith(("/", "@")) or host.lower() == "localhost":
        return True
    try:
        address = ip_address(host)
    except ValueError:
        return False
    return ((isinstance(address, IPv6Address) and address.ipv4_mapped) or address).is_loopback


def _roots_to_name(found: Mapping[str, str]) -> str | None:
    """The trusted roots, unless libpq has already been given a file of them."""
    named = found.get("sslrootcert")
    if named not in (None, "system"):
        return None
    # On Windows libpq would look for this one under APPDATA instead.
    if named is None and os.access(own := Path.home() / ".postgresql/root.crt", os.F_OK):
        return str(own)
    # The OpenSSL that comes with psycopg does not know where this system keeps them.
    return ssl.get_default_verify_paths().cafile or "system"
