"""A dynamic tree as bytes: its counts, splits and bins. It holds no pickle and nobody's row."""

import io
import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from warehouse.trees.bins import Bins, encode
from warehouse.trees.dynamic import DynamicTree
from warehouse.trees.splits import Split
from warehouse.trees.tree import Node


def save_tree(tree: DynamicTree) -> bytes:
    nodes = list(tree.root_.walk())
    header = {
        "limits": [tree.max_depth, tree.min_samples_leaf, tree.max_bins],
        "classes": tree.classes_.tolist(),
        "bins": [asdict(feature) for feature in tree.bins_],
        "nodes": [
            [node.split.feature if node.split else None, node.rival_floor, node.safe_rows]
            for node in nodes
        ],
    }
    file = io.BytesIO()
    np.savez_compressed(
        file,
        header=np.frombuffer(json.dumps(header).encode(), np.uint8),
        counts=np.array([node.counts for node in nodes]),
        routes=np.array([node.split.routes for node in nodes if node.split]),
    )
    return file.getvalue()


def restore_tree(saved: bytes, batches: Iterable[tuple[pd.DataFrame, Any]]) -> DynamicTree:
    """`batches` are the rows and labels that it absorbed, which regrowing a branch will need."""
    with np.load(io.BytesIO(saved)) as arrays:
        header = json.loads(arrays["header"].tobytes())
        nodes, routes = zip(header["nodes"], arrays["counts"], strict=True), iter(arrays["routes"])
    tree = DynamicTree(*header["limits"])
    tree.classes_ = np.array(header["classes"])
    tree.bins_ = [Bins(**one | {"values": tuple(one["values"])}) for one in header["bins"]]
    tree.feature_names_in_ = np.array([feature.name for feature in tree.bins_], dtype=object)
    tree.n_features_in_ = len(tree.bins_)
    encoded = [(encode(rows, tree.bins_), tree.positions(labels)) for rows, labels in batches]
    tree.codes_, tree.labels_ = (np.concatenate(parts) for parts in zip(*encoded, strict=True))

    def next_node(rows: np.ndarray) -> Node:
        (feature, rival_floor, safe_rows), counts = next(nodes)
        node = Node(counts[:, 0].sum(axis=1), rival_floor=rival_floor, safe_rows=safe_rows)
        node.counts = counts
        if feature is not None:
            node.split = Split(feature, next(routes))
            node.children = [next_node(part) for part in node.divide(tree.codes_, rows)]
        elif np.array_equal(np.bincount(tree.labels_[rows], minlength=len(counts)), node.totals):
            node.rows = rows
        else:
            raise ValueError("these are not the rows that the tree has counted")
        return node

    tree.root_ = next_node(np.arange(len(tree.codes_)))
    return tree
