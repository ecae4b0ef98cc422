"""Networks: reading them, describing them and scoring their pairs by classical rules."""
