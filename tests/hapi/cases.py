"""Model, callbacks and metrics, as runs of Paddle's API alone. See `tests/recording.py`."""

import os
import tempfile

import numpy as np

import paddle
from paddle import callbacks, metric, nn


def dataset(count=22):
    x = np.random.RandomState(0).standard_normal((count, 4)).astype("float32")
    return paddle.io.TensorDataset(
        [paddle.to_tensor(x), paddle.to_tensor(x[:, :3].argmax(1)[:, None])]
    )


def model(rate=0.3):
    net = nn.Linear(
        4, 3, nn.initializer.Assign(np.linspace(-1, 1, 12, dtype="float32").reshape(4, 3) ** 3)
    )
    made = paddle.Model(net)
    optimizer = paddle.optimizer.Momentum(rate, parameters=net.parameters())
    made.prepare(optimizer, nn.CrossEntropyLoss(), metric.Accuracy((1, 2)))
    return made


class History(callbacks.Callback):
    def __init__(self):
        super().__init__()
        self.events = []

    def on_train_batch_end(self, step, logs=None):
        self.events.append([step, logs["loss"], float(logs["acc_top1"]), logs["batch_size"]])

    def on_eval_end(self, logs=None):
        self.events.append([logs["loss"], float(logs["acc_top2"]), self.model._optimizer.get_lr()])


def fitted(*extra, rate=0.3, **options):
    history = History()
    with tempfile.TemporaryDirectory() as folder:
        options = {"epochs": 3, "batch_size": 6, "save_dir": folder, "verbose": 0, **options}
        model(rate).fit(dataset(), dataset(9), callbacks=[history, *extra], **options)
        return [history.events, sorted(os.listdir(folder))]


def rates_on_a_plateau():
    """Only the rates: Paddle reports the lower one, and trains on with the first."""
    plateau = callbacks.ReduceLROnPlateau("loss", 0.5, 2, 0, min_delta=9, cooldown=2, min_lr=0.05)
    return [event[2] for event in fitted(plateau, epochs=11)[0] if len(event) == 3]


def accumulated(made, prepare=lambda scores, labels: (scores, labels)):
    for seed in (0, 1):
        scores = np.random.RandomState(seed).rand(40, 1).round(1).astype("float32")
        labels = (scores + np.random.RandomState(seed + 2).rand(40, 1) > 1).astype("int64")
        made.update(*prepare(scores, labels))
    return [made.name(), float(made.accumulate())]


RUNS = {
    "fit": fitted,
    "fit/options": lambda: fitted(drop_last=True, eval_freq=2, save_freq=2, batch_size=[5, 4]),
    "fit/accumulated": lambda: fitted(accumulate_grad_batches=3, shuffle=False),
    "fit/schedule": lambda: fitted(rate=paddle.optimizer.lr.ExponentialDecay(0.3, 0.9)),
    "EarlyStopping": lambda: fitted(
        callbacks.EarlyStopping("acc_top1", patience=2, verbose=0), epochs=9
    ),
    "ReduceLROnPlateau": rates_on_a_plateau,
    "Precision": lambda: accumulated(metric.Precision()),
    "Recall": lambda: accumulated(metric.Recall()),
    "Auc": lambda: accumulated(
        metric.Auc(num_thresholds=7), lambda p, y: (np.hstack([1 - p, p]), y)
    ),
}
