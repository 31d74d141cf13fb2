"""The benchmark suites: one module a topic, each with `run(bench)`."""
