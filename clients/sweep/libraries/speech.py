"""PaddleSpeech. Its recipes are not in the package, so each family has a row of sizes here."""

import functools
import importlib

from trial import distance, floats, ints, life, step
from unused import stand_in

stand_in(
    "ToJyutping braceexpand editdistance ffmpeg ffmpy flatten_dict g2pM g2p_en inflect jieba"
    " jsonlines kaldiio librosa nara_wpe nltk opencc paddlenlp paddleslim paddlespeech_ctcdecoders"
    " pathos ppdiffusers praatio prettytable pypinyin pypinyin_dict python_speech_features"
    " pyloudnorm pyworld resampy sacrebleu sentencepiece soundfile textgrid timer visualdl"
    " webrtcvad zhon tiktoken"
)

PACKAGES = ["paddlespeech"]
TEXT, SPEECH = [ints([1, 2, 3, 4], [5, 6, 7, 0]), ints(4, 3)], [floats(2, 10, 8), ints(10, 8)]
DURATIONS, PITCH, MEL = ints([2, 3, 1, 4], [3, 3, 2, 0]), floats(2, 4, 1), floats(2, 8, 12)
SIZES = {"adim": 16, "elayers": 1, "eunits": 16, "dlayers": 1, "dunits": 16, "postnet_chans": 8}
UP = {"upsample_scales": [2, 2]}
# A class, with its arguments and options, its inputs, and whether `forward` is what is exported.
ROWS = {
    "t2s.models.fastspeech2.FastSpeech2": (
        [10, 8],
        SIZES,
        [*TEXT, *SPEECH, DURATIONS, PITCH, PITCH],
        False,
    ),
    "t2s.models.tacotron2.Tacotron2": ([10, 8], SIZES, [*TEXT, *SPEECH], False),
    "t2s.models.transformer_tts.TransformerTTS": ([10, 8], SIZES, [*TEXT, *SPEECH], False),
    "t2s.models.speedyspeech.SpeedySpeech": (
        [10],
        {"tone_size": 10},
        [TEXT[0], TEXT[0], DURATIONS],
        False,
    ),
    "t2s.models.vits.generator.VITSGenerator": (
        [10, 8, 16],
        {"segment_size": 4, "decoder_channels": 32},
        [*TEXT, MEL, ints(12, 10)],
        False,
    ),
    "t2s.models.waveflow.ConditionalWaveFlow": (
        [[4, 4], 2, 8, 8, 8, 8, (3, 3)],
        {},
        [floats(2, 160), MEL],
        False,
    ),
    "t2s.models.wavernn.WaveRNN": (
        [16, 16, 4, 2, [2, 2], 8, 16, 16, 1, 4],
        {},
        [floats(2, 32), MEL],
        False,
    ),
    "t2s.models.melgan.MelGANGenerator": ([8], {"channels": 32, **UP}, [MEL], True),
    "t2s.models.melgan.MelGANMultiScaleDiscriminator": ([], {}, [floats(1, 1, 1024)], True),
    "t2s.models.melgan.StyleMelGANGenerator": (
        [8, 8, 8],
        {"noise_upsample_scales": [3, 4], "upsample_mode": "nearest", **UP},
        [MEL, floats(2, 8, 1)],
        True,
    ),
    "t2s.models.hifigan.HiFiGANGenerator": ([8], {"channels": 32}, [MEL], True),
    "t2s.models.hifigan.HiFiGANScaleDiscriminator": ([], {}, [floats(1, 1, 256)], True),
    "t2s.models.parallel_wavegan.PWGGenerator": (
        [],
        {"layers": 3, "aux_channels": 8, **UP},
        [floats(2, 1, 32), MEL],
        True,
    ),
    "t2s.models.starganv2_vc.Generator": (
        [8, 8, 16, 0],
        {},
        [floats(1, 1, 80, 16), floats(1, 8)],
        True,
    ),
    "vector.models.ecapa_tdnn.EcapaTdnn": ([8], {"channels": [16] * 4 + [48]}, [MEL], True),
    "vector.models.lstm_speaker_encoder.LSTMSpeakerEncoder": (
        [8, 2, 16, 8],
        {},
        [floats(4, 10, 8), 2],
        False,
    ),
    "cls.models.panns.CNN10": ([], {}, [floats(1, 1, 32, 64)], True),
    "kws.models.mdtc.MDTC": ([2, 2, 8, 8, 3], {}, [SPEECH[0]], True),
    "s2t.models.ds2.DeepSpeech2Model": (
        [20, 10, 2, 1, 16],
        {},
        [floats(2, 60, 20), ints(60, 50), *TEXT],
        False,
    ),
    "s2t.models.lm.transformer.TransformerLM": ([10], {"layer": 1}, [TEXT[0]] * 2, False),
}


def family(path, arguments, options, inputs, is_exported):
    module, _, name = f"paddlespeech.{path}".rpartition(".")
    model = getattr(importlib.import_module(module), name)(*arguments, **options)
    if is_exported:
        yield from life(model, inputs)
    else:
        yield "step", step(model, lambda: distance(model(*inputs)))


def families():
    return {x.rpartition(".")[2]: functools.partial(family, x, *row) for x, row in ROWS.items()}
