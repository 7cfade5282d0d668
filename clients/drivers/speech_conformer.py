# PaddleSpeech's Conformer recogniser, unmodified: training and two decoders. Paddle 3.3.1 cannot
# run it, since it refuses the later arguments of Conv1D, Conv2D and LayerNorm by position, and
# `axis` in paddle.softmax.
from speech_models import floats, ints, paddle, report, train


def conformer():
    from paddlespeech.s2t.models.u2 import U2Model

    sizes = {"attention_heads": 2, "linear_units": 32, "num_blocks": 2}
    encoder = {
        **sizes,
        "output_size": 16,
        "input_layer": "conv2d",
        "pos_enc_layer_type": "rel_pos",
        "cnn_module_kernel": 7,
    }
    model = U2Model({
        "input_dim": 20, "output_dim": 12, "encoder": "conformer", "encoder_conf": encoder,
        "decoder": "transformer",
        "decoder_conf": sizes, "model_conf": {"ctc_weight": 0.3, "lsm_weight": 0.1},
    })  # fmt: skip
    speech, lengths = floats(2, 60, 20), ints(60, 45)
    result = train(
        model, lambda: model(speech, lengths, ints([1, 2, 3, 4], [5, 6, -1, -1]), ints(4, 2))[0]
    )
    with paddle.no_grad():
        return (
            result,
            model.ctc_greedy_search(speech, lengths),
            model.attention_rescoring(speech[:1], lengths[:1], 3),
        )


report(conformer=conformer())
