"""Run with `.venv/bin/python -m benchmarks`. See docs/performance.md."""
