"""The link paper's tables, figures and claims, from the metrics of its grid."""
