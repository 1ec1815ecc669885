"""Where the pit database is. An address prints without its password, so it can be shown anywhere."""

import re
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from dealer_assist.mistakes import Mistake

_FORMS = "A pit URL is postgresql://user@host/database, or sqlite:///file."
_FILE_SETTINGS = ("passfile", "sslrootcert", "sslcert", "sslkey", "sslcrl")


@dataclass(frozen=True, slots=True, repr=False)
class PitAddress:
    url: URL

    @classmethod
    def parse(cls, text: str, folder: Path = Path()) -> "PitAddress":
        """Files that the URL names are found from `folder`. No mistake repeats the text."""
        if not text.strip().isprintable():
            raise Mistake(_FORMS)
        try:
            url = make_url(text.strip())
        except (ArgumentError, ValueError):
            raise Mistake(_FORMS) from None
        if url.drivername == "sqlite" and url.database and not url.host:
            return cls(URL.create("sqlite", database=_found(url.database, folder)))
        if url.drivername not in ("postgresql", "postgres", "postgresql+psycopg"):
            raise Mistake(_FORMS)
        # The rest of such a password would be taken for the host or the database, and so be shown.
        if text.count("@") > 1 or re.search(r"\?\w+=.*@", text):
            raise Mistake("In a pit URL, write an @ in the password as %40, or use a password file.")
        files = {key: _found(str(url.query[key]), folder) for key in _FILE_SETTINGS if key in url.query}
        if url.query.get("sslrootcert") == "system":
            del files["sslrootcert"]
        return cls(url.set(drivername="postgresql+psycopg").update_query_dict(files))

    def signed_in(self, name: str | None, password: str | None) -> "PitAddress":
        if self.file:
            return self
        # The URL's password is that of the URL's user, and is offered for nobody else.
        same = name in (None, "", self.url.username)
        url = self.url if same else self.url._replace(username=name, password=None)
        if password or not same:
            url = url.difference_update_query(["password"] if same else ["password", "user"])
        return PitAddress(url.set(password=password or None))

    @property
    def file(self) -> Path | None:
        """None for a PostgreSQL pit."""
        return Path(str(self.url.database)) if self.url.drivername == "sqlite" else None

    @property
    def user(self) -> str | None:
        return self.url.username

    @property
    def has_password(self) -> bool:
        return bool(self.url.password) or "password" in self.url.query

    def __repr__(self) -> str:
        plain = self.url._replace(drivername="postgresql", password=None).set(query={})
        return str(self.file or plain)


def _found(file: str, folder: Path) -> str:
    return str((folder / (Path.home() / file[2:] if file.startswith("~/") else file)).absolute())
