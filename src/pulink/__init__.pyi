from .errors import InputError as InputError
from .graph.graph import Graph as Graph
