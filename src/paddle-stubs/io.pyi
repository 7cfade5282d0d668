# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.io.sampler import BatchSampler as BatchSampler
from oarlock.io.dataset import ChainDataset as ChainDataset
from oarlock.io.dataset import ComposeDataset as ComposeDataset
from oarlock.io.dataset import ConcatDataset as ConcatDataset
from oarlock.io.loader import DataLoader as DataLoader
from oarlock.io.dataset import Dataset as Dataset
from oarlock.io.sampler import DistributedBatchSampler as DistributedBatchSampler
from oarlock.io.dataset import IterableDataset as IterableDataset
from oarlock.io.sampler import RandomSampler as RandomSampler
from oarlock.io.sampler import Sampler as Sampler
from oarlock.io.sampler import SequenceSampler as SequenceSampler
from oarlock.io.dataset import Subset as Subset
from oarlock.io.sampler import SubsetRandomSampler as SubsetRandomSampler
from oarlock.io.dataset import TensorDataset as TensorDataset
from oarlock.io.sampler import WeightedRandomSampler as WeightedRandomSampler
from oarlock.io.worker import get_worker_info as get_worker_info
from oarlock.io.dataset import random_split as random_split
dataloader: Any
reader: Any
