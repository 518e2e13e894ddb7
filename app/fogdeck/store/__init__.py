"""The library file: its tables, its transactions, its upgrades and its backups."""
