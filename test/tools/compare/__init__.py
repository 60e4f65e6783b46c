"""Runs two containers of one shader on the same seeded data, and compares their outputs."""
