"""The functions of `audio` and `text` that take tensors. `tests/areas/` has the others."""

import itertools

import numpy as np

import paddle
from table import Case

F = paddle.audio.functional


def slaney(hz):
    return np.where(hz < 1000, hz * 3 / 200, 15 + 27 * np.log(hz / 1000) / np.log(6.4))


def decibels(x):
    levels = 10 * np.log10(np.maximum(x, 0.1) / 2)
    return np.maximum(levels, levels.max() - 3)


def best_of_all_paths(ends):
    def score(emitted, moves, path):
        inner = sum(emitted[t, tag] for t, tag in enumerate(path))
        inner += sum(moves[pair] for pair in itertools.pairwise(path))
        return inner + ends * (moves[-1, path[0]] + moves[-2, path[-1]])

    def reference(emissions, moves, lengths):
        best = [
            max((score(x, moves, p), p) for p in itertools.product(range(len(moves)), repeat=n))
            for x, n in zip(emissions, lengths, strict=True)
        ]
        paths = [np.pad(path, (0, max(lengths) - len(path))) for _, path in best]
        return np.array([total for total, _ in best]), np.array(paths)

    return reference


POSITIVE = [(("n", 4), "positive")]
CASES = [
    Case(
        "audio.functional.hz_to_mel",
        POSITIVE,
        lambda x: (slaney(x * 900), 2595 * np.log10(1 + x / 700)),
        call=lambda x: (F.hz_to_mel(x * 900), F.hz_to_mel(x, htk=True)),
        zero_dim=True,
    ),
    Case(
        "audio.functional.mel_to_hz",
        POSITIVE,
        lambda x: (x, x),
        call=lambda x: [F.mel_to_hz(F.hz_to_mel(x * 900, htk), htk) / 900 for htk in (False, True)],
        zero_dim=True,
    ),
    Case(
        "audio.functional.power_to_db",
        [(3, 4)],
        decibels,
        {"ref_value": 2.0, "amin": 0.1, "top_db": 3.0},
    ),
    *[
        Case(
            "text.viterbi_decode",
            [(3, 5, 3), (3, 3), np.array([4, 1, 3])],
            best_of_all_paths(ends),
            {"include_bos_eos_tag": ends},
            order=0,
        )
        for ends in (False, True)
    ],
]
