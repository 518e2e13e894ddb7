"""Reads rule packs and scenarios from files into engine values."""
