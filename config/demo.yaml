# A small run of everything that needs no download. It overrides config.yaml.
