"""Datasets, samplers and the DataLoader.

Shared arguments:
    batch_size: The number of samples in a batch.
    drop_last: Whether to leave out a last batch that has fewer samples.
    shuffle: Whether each epoch has a new random order, which follows `np.random.seed`.
    data_source: The dataset, of which only the length is read.
    replacement: Whether an index may be drawn more than once.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.io.dataset import (
    ChainDataset,
    ComposeDataset,
    ConcatDataset,
    Dataset,
    IterableDataset,
    Subset,
    TensorDataset,
    random_split,
)
from oarlock.io.loader import DataLoader
from oarlock.io.sampler import (
    BatchSampler,
    DistributedBatchSampler,
    RandomSampler,
    Sampler,
    SequenceSampler,
    SubsetRandomSampler,
    WeightedRandomSampler,
)
from oarlock.io.worker import get_worker_info

__all__ = [
    "BatchSampler", "ChainDataset", "ComposeDataset", "ConcatDataset", "DataLoader", "Dataset",
    "DistributedBatchSampler", "IterableDataset", "RandomSampler", "Sampler", "SequenceSampler",
    "Subset", "SubsetRandomSampler", "TensorDataset", "WeightedRandomSampler", "get_worker_info",
    "random_split",
]  # fmt: skip

_explain(globals())
