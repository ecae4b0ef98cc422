"""The study's own entrants, each in a module of its own so that an edit reruns only its jobs."""
