"""What the experiment and its tables both need, so that an edit to a table reruns no sampler."""

OURS = "natural neighbours"
