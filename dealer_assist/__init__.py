"""The table itself, with no screen, port or camera. Other programs use it through `dealer-assist`."""
