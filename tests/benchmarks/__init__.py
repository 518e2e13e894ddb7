"""Speed and memory, each beside its floor from the same run: `python -m tests.benchmarks`.

To add a measure, add a module named `measure_*.py` whose `measure(home)` yields Figures.
`home` is an empty data folder of its own.
"""
