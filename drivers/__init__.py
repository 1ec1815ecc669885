"""Bytes from the shoe and the shuffler in, the table's signals out."""
