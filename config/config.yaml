# The settings of both papers. config/README.md explains each key.
seed: 0
mirror: null
