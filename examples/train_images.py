"""Train a small CNN, save it, load it back and test it. An ordinary Paddle program.

python examples/train_images.py                  # scikit-learn's handwritten digits
python examples/train_images.py --data FOLDER    # MNIST, Fashion-MNIST or other IDX files
"""

import argparse
import gzip
import tempfile
import zlib
from pathlib import Path

import numpy as np
import paddle.nn.functional as F
from paddle.io import DataLoader, TensorDataset
from tqdm import tqdm

import paddle
from paddle import nn


def read_digits():
    """Training and test pairs of images and labels, from the 1,797 digits of scikit-learn."""
    from sklearn.datasets import load_digits

    digits = load_digits()
    order = np.random.RandomState(0).permutation(len(digits.images))
    return [(digits.images[part] / 16, digits.target[part]) for part in np.split(order, [1437])]


def read_idx(folder, pattern):
    """The array of bytes in the IDX file whose name matches `pattern`, gzipped or not."""
    paths = sorted(path for path in folder.glob(pattern) if path.is_file())
    if not paths:
        raise SystemExit(f"{folder} has no file named like {pattern}")
    data = paths[0].read_bytes()
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.decompress(data)
        if not data.startswith(b"\0\0\x08"):
            raise ValueError("it does not start as one")
        shape = np.frombuffer(data, ">u4", count=data[3], offset=4)
        return np.frombuffer(data, np.uint8, offset=4 + shape.nbytes).reshape(shape)
    except (EOFError, IndexError, OSError, ValueError, zlib.error) as error:
        raise SystemExit(f"{paths[0]} is not a whole IDX file of bytes: {error}") from None


def read_folder(folder):
    """Training and test pairs of images and labels, from files named as MNIST's are."""
    return [
        (
            read_idx(folder, f"{part}-images*") / np.float32(255),
            read_idx(folder, f"{part}-labels*"),
        )
        for part in ("train", "t10k")
    ]


def to_dataset(images, labels):
    images = paddle.to_tensor(images[:, None], "float32")  # one channel
    return TensorDataset([images, paddle.to_tensor(labels, "int64")])


class Classifier(nn.Layer):
    def __init__(self, height, width, classes):
        super().__init__()
        self.features = nn.Sequential(self.block(1, 32), self.block(32, 64), nn.Flatten())
        self.head = nn.Sequential(
            nn.Linear(64 * (height // 4) * (width // 4), 128), nn.ReLU(), nn.Linear(128, classes)
        )

    @staticmethod
    def block(inputs, outputs):
        return nn.Sequential(
            nn.Conv2D(inputs, outputs, 3, padding=1, bias_attr=False),
            nn.BatchNorm2D(outputs),
            nn.ReLU(),
            nn.MaxPool2D(2),
        )

    def forward(self, images):
        return self.head(self.features(images))


def train(model, dataset, epochs):
    loader = DataLoader(dataset, batch_size=64, shuffle=True)
    schedule = paddle.optimizer.lr.CosineAnnealingDecay(0.003, T_max=epochs * len(loader))
    optimizer = paddle.optimizer.AdamW(schedule, parameters=model.parameters())
    model.train()
    for epoch in range(1, epochs + 1):
        progress = tqdm(loader, desc=f"epoch {epoch}/{epochs}", unit="batch", mininterval=0.5)
        for images, labels in progress:
            loss = F.cross_entropy(model(images), labels)
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            schedule.step()
            progress.set_postfix(loss=f"{float(loss):.4f}", refresh=False)


@paddle.no_grad()
def accuracy(model, dataset):
    model.eval()
    right = 0
    for images, labels in DataLoader(dataset, batch_size=256):
        right += int((model(images).argmax(axis=1) == labels).sum())
    return right / len(dataset)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="a folder of IDX files")
    parser.add_argument("--epochs", type=int, help="default: 6 for the digits, 2 for --data")
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the weights here")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    paddle.seed(args.seed)
    np.random.seed(args.seed)

    (images, labels), test = read_folder(args.data.expanduser()) if args.data else read_digits()
    sizes = (*images.shape[1:], int(labels.max()) + 1)
    model = Classifier(*sizes)
    train(model, to_dataset(images, labels), args.epochs or (2 if args.data else 6))

    restored = Classifier(*sizes)
    with tempfile.TemporaryDirectory() as folder:
        path = str(args.save or Path(folder, "classifier.pdparams"))
        paddle.save(model.state_dict(), path)
        restored.set_state_dict(paddle.load(path))
    print(f"test accuracy: {accuracy(restored, to_dataset(*test)):.4f}")


if __name__ == "__main__":
    main()
