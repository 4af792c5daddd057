"""The heaviest of the largest matchings of a graph."""

from collections.abc import Collection
from importlib.util import find_spec

Edges = Collection[tuple[int, int, int]]  # two nodes, and the weight
Matching = set[tuple[int, int]]


def with_rustworkx(count: int, edges: Edges) -> Matching:
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(list(edges))
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def with_networkx(count: int, edges: Edges) -> Matching:
    import networkx

    graph = networkx.empty_graph(count)
    graph.add_weighted_edges_from(edges)
    return set(networkx.max_weight_matching(graph, maxcardinality=True))


# rustworkx is far quicker, but has no wheel for Windows on ARM.
heaviest_matching = with_rustworkx if find_spec("rustworkx") else with_networkx
