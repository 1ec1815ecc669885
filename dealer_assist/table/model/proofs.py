"""Entries that let one round be checked apart from the rest of the journal. They change no state."""

from dealer_assist.table.model.event import Event, event


@event("round_proved")
class RoundProved(Event):
    """`digest` is the last hash of those entries' public texts, chained as if they were a whole journal."""

    round: int
    entries: tuple[int, ...]
    digest: str


@event("chain_salted")
class ChainSalted(Event):
    """Never put in a packet, so that hashes from either side of it cannot test a guess at what is between."""

    nonce: str
