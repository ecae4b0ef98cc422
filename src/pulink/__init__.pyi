from .errors import InputError as InputError
from .graph.graph import Graph as Graph
from .graph.read import read_graph as read_graph
