"""What users know about their nodes: tables of attributes, names and similarities."""
