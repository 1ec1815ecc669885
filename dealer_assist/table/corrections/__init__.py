"""A correction as a value: `edit` changes the felt, `plan` says what follows, `floor` who must sign."""

__all__: list[str] = []
