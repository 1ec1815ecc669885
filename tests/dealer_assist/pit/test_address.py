from pathlib import Path

import pytest

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://cw01:s3cret@pit-db:5433/casino?sslmode=require",
        "postgres://cw01@pit-db:5433/casino?password=s3cret&sslpassword=s3cret",
        "postgresql+psycopg://cw01:s3/c%40ret@pit-db:5433/casino",
    ],
)
def test_an_address_is_shown_without_its_password(url):
    address = PitAddress.parse(url)
    assert (f"{address} {address!r}".split(), address.has_password) == (
        ["postgresql://cw01@pit-db:5433/casino"] * 2,
        True,
    )


@pytest.mark.parametrize(
    "url",
    [
        "", "s3cret", "mysql://cw01:s3cret@db/casino", "postgresql://cw01:s3cret/casino", "sqlite://",
        "postgresql://cw01:p@s3cret@db/casino", "postgresql://cw01:p@s3cret/x@db/casino",
        "postgresql://cw01:p@s3cret?x@db/casino", "host=db password=s3cret", "sqlite:///a\0s3cret",
    ],
)  # fmt: skip
def test_a_wrong_url_is_not_repeated(url):
    with pytest.raises(Mistake, match="pit URL") as refusal:
        PitAddress.parse(url)
    assert "s3cret" not in str(refusal.value)


def test_files_are_found_from_the_given_folder():
    folder = Path("/tables/cw-01")
    assert PitAddress.parse("sqlite:///pit.sqlite", folder).file == folder / "pit.sqlite"
    settings = PitAddress.parse(
        "postgresql://db/casino?passfile=pw&sslrootcert=system&sslkey=/k", folder
    ).url.query
    assert settings == {"passfile": str(folder / "pw"), "sslrootcert": "system", "sslkey": "/k"}


def test_an_at_sign_in_a_password_among_the_settings_is_refused_and_not_shown():
    with pytest.raises(Mistake, match="%40") as refusal:
        PitAddress.parse("postgresql://127.0.0.1:5432/casino?user=ana&password=Tr0@ub4dor")
    assert "ub4dor" not in str(refusal.value)
