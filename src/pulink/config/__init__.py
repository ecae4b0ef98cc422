"""The workflow's settings, checked before any job runs."""
