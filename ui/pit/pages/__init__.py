"""The pages of the pit screen."""
