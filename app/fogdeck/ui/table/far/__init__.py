"""The table view: the table's own stage and effects, enlarged to be read from two metres."""
