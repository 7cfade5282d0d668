# PaddleSpeech, unmodified: features from paddle.audio, then training steps of FastSpeech 2, two
# vocoders and a speaker network.
import os
import tempfile

from unused import stand_in

home = tempfile.TemporaryDirectory()
os.environ["PPSPEECH_HOME"] = os.environ["PPAUDIO_HOME"] = home.name
stand_in(
    """ToJyutping braceexpand editdistance ffmpeg ffmpy flatten_dict g2pM g2p_en inflect jieba
    jsonlines kaldiio librosa nara_wpe nltk opencc paddlenlp paddleslim
    paddlespeech_ctcdecoders pathos ppdiffusers praatio prettytable pypinyin pypinyin_dict
    python_speech_features pyloudnorm pyworld resampy sacrebleu sentencepiece soundfile
    textgrid timer visualdl webrtcvad zhon"""
)

import numpy as np
from seeded import grad_norm, report, sample, seed_weights

import paddle

paddle.nn.Dropout.forward = lambda self, x: x


def floats(*shape):
    return paddle.to_tensor(
        np.random.RandomState(len(shape)).standard_normal(shape).astype("float32")
    )


def ints(*rows):
    return paddle.to_tensor(rows, "int64")


def train(model, loss_of):
    optimizer, losses = paddle.optimizer.SGD(1e-4, parameters=seed_weights(model).parameters()), []
    for _ in range(3):
        optimizer.clear_grad()
        loss = loss_of()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    norm = grad_norm(model)
    model.eval()
    return losses, norm


def features():
    from paddle.audio import features

    options = {"sr": 16000, "n_fft": 256, "n_mels": 20}
    layers = (
        features.Spectrogram(256),
        features.LogMelSpectrogram(**options),
        features.MFCC(n_mfcc=8, **options),
    )
    return [sample(layer(floats(2, 1600))) for layer in layers]


def own_features():
    from paddlespeech.audio.compliance import kaldi

    return sample(kaldi.fbank(floats(1, 1600), n_mels=20)), sample(kaldi.mfcc(floats(1, 1600)))


def fastspeech2():
    from paddlespeech.t2s.models.fastspeech2 import FastSpeech2, FastSpeech2Loss

    chans = {f"{part}_predictor_chans": 16 for part in ("duration", "pitch", "energy")}
    model = FastSpeech2(
        10,
        8,
        adim=16,
        aheads=2,
        elayers=1,
        eunits=32,
        dlayers=1,
        dunits=32,
        postnet_layers=2,
        postnet_chans=8,
        **chans,
    )
    text, durations, pitch = (
        ints([1, 2, 3, 4], [5, 6, 7, 0]),
        ints([2, 3, 1, 4], [3, 3, 2, 0]),
        floats(2, 4, 1),
    )

    def loss_of():
        before, after, d, p, e, mel, frames, _ = model(
            text, ints(4, 3), floats(2, 10, 8), ints(10, 8), durations, pitch, pitch
        )
        return sum(
            FastSpeech2Loss()(
                after, before, d, p, e, mel, durations, pitch, pitch, ints(4, 3), frames
            )[:4]
        )

    return train(model, loss_of), sample(
        model.inference(text[0], durations[0], pitch[0], pitch[0], use_teacher_forcing=True)[0]
    )


def hifigan():
    from paddlespeech.t2s.models.hifigan import HiFiGANGenerator, HiFiGANPeriodDiscriminator

    generator = HiFiGANGenerator(
        8,
        channels=16,
        upsample_scales=(4, 4),
        upsample_kernel_sizes=(8, 8),
        resblock_kernel_sizes=(3,),
        resblock_dilations=[(1, 3)],
    )
    critic = seed_weights(
        HiFiGANPeriodDiscriminator(channels=4, downsample_scales=[3, 1], max_downsample_channels=8)
    )
    result = train(generator, lambda: (critic(generator(floats(2, 8, 10)))[-1] - 1).square().mean())
    generator.remove_weight_norm()
    return result, sample(generator.inference(floats(10, 8)))


def wavegan():
    from paddlespeech.t2s.models.parallel_wavegan import PWGGenerator
    from paddlespeech.t2s.modules.losses import MultiResolutionSTFTLoss

    model = PWGGenerator(
        layers=2,
        stacks=1,
        residual_channels=8,
        gate_channels=16,
        skip_channels=8,
        aux_channels=8,
        upsample_scales=[4, 4],
    )
    spectral = MultiResolutionSTFTLoss([64, 32], [16, 8], [48, 32])
    return train(
        model,
        lambda: sum(
            spectral(model(floats(2, 1, 160), floats(2, 8, 14)), floats(2, 160).unsqueeze(1))
        ),
    )


def speaker():
    from paddlespeech.vector.models.ecapa_tdnn import EcapaTdnn

    model = EcapaTdnn(
        20,
        lin_neurons=8,
        channels=[16, 16, 16, 16, 48],
        attention_channels=8,
        res2net_scale=4,
        se_channels=8,
    )
    return train(
        model,
        lambda: (
            (model(floats(4, 20, 30), paddle.to_tensor([1, 0.8, 0.5, 1])) - floats(4, 8, 1))
            .square()
            .mean()
        ),
    )


PARTS = [features, own_features, fastspeech2, hifigan, wavegan, speaker]
if __name__ == "__main__":
    report(**{part.__name__: part() for part in PARTS})
