"""Network formats other than a plain table, such as Pajek and GraphML."""
