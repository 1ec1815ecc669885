"""The theme and the painting that every window shares."""
