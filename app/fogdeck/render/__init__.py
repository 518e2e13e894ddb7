"""Battle reports. `report.py` is their one model, and `formats.py` lists the ways to write it."""
