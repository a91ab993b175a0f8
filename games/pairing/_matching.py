"""The one call of networkx."""

from collections.abc import Mapping


def best_matching(weights: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many of these pairs as share no player and, of all such sets, the heaviest."""
    import networkx  # Slow to import, and the web process only counts standings.

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in weights.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((a, b) if (a, b) in weights else (b, a) for a, b in matched)
