"""WAV files, as recorders and editors leave them."""

import io
import wave

import numpy as np
import pytest
from helpers import assert_same

import paddle
from paddle import audio

SAMPLES = np.array([[0, 1, -2, 3], [4, 5, 6, -7]])


def saved(samples):
    audio.save(file := io.BytesIO(), paddle.to_tensor(samples), 8000)
    return file.getvalue()


def loaded(content, **options):
    return audio.load(io.BytesIO(content), normalize=False, **options)[0]


@pytest.mark.parametrize("samples", [SAMPLES, SAMPLES.astype("int16"), SAMPLES / 2**15])
def test_any_dtype_is_written_in_16_bits(samples):
    assert_same(loaded(saved(samples)), SAMPLES)


def test_loud_samples_are_clipped():
    assert_same(loaded(saved([[1.0, -1.5]])), [[2**15 - 1, -(2**15)]])


def test_an_offset_counts_without_a_length():
    assert_same(loaded(saved(SAMPLES), frame_offset=1), SAMPLES[:, 1:])
    assert loaded(saved(SAMPLES), frame_offset=9).shape == [2, 0]


def test_a_recording_that_was_cut_off_gives_its_whole_frames():
    assert_same(loaded(saved(SAMPLES)[:-1]), SAMPLES[:, :3])


def test_other_files_are_refused_with_the_cause():
    with wave.open(deep := io.BytesIO(), "wb") as file:
        file.setparams((1, 3, 8000, 1, "NONE", ""))
        file.writeframes(b"abc")
    causes = {deep.getvalue(): "24 bits", b"": "ends early", b"ID3" * 20: "RIFF"}
    for content, cause in causes.items():
        with pytest.raises(NotImplementedError, match=cause):
            loaded(content)
