"""The players' sign, for a second screen. It never shows a card, so it is no help to anyone counting."""

__all__: list[str] = []
