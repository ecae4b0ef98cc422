"""Speed, memory and quality beside other tools. Run `python -m benchmarks --help`."""
