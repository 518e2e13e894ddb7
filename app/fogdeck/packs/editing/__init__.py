"""What the pack editor does, without its widgets.

Everything here changes the pack's TOML document in place, and touches only the keys that a form
shows. That is how steps which no form can show are kept as they are, and how a half-typed value
can be kept on disk.
"""
