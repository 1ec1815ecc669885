"""The simulator's panel, and the demo that puts it beside a real console."""
