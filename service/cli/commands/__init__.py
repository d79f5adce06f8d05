"""The commands. Each imports its use case only when it runs, which keeps the start of `cardnight check` quick."""
