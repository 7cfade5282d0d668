"""Train with `paddle.Model`: metrics, early stopping, and the best checkpoint loaded back."""

import os
import tempfile

import numpy as np
from sklearn.datasets import load_breast_cancer

import paddle
from paddle import nn

paddle.seed(0)
features, labels = load_breast_cancer(return_X_y=True)
features = (features - features.mean(0)) / features.std(0)
samples = paddle.io.TensorDataset([features.astype(np.float32), labels.astype(np.int64)])
train, valid, test = paddle.io.random_split(samples, [0.6, 0.2, 0.2])

model = paddle.Model(nn.Sequential(nn.Linear(30, 16), nn.GELU(), nn.Linear(16, 2)))
optimizer = paddle.optimizer.AdamW(0.01, parameters=model.parameters())
model.prepare(optimizer, nn.CrossEntropyLoss(), paddle.metric.Accuracy())
model.summary((None, 30))

with tempfile.TemporaryDirectory() as folder:
    stopping = paddle.callbacks.EarlyStopping("loss", patience=3)
    model.fit(
        train, valid, [32, len(valid)], epochs=30, save_dir=folder, verbose=1, callbacks=[stopping]
    )
    model.load(os.path.join(folder, "best_model"))
print(f"test accuracy: {model.evaluate(test, 64, verbose=0)['acc']:.4f}")
