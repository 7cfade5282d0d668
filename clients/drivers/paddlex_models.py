# The networks of PaddleX's `paddle_dynamic` engine, unmodified: layout, tables, formulas, text and
# unwarping. Each gets seeded weights in a safetensors folder, is loaded as PaddleX loads it, and
# runs. Nothing is downloaded.
import importlib
import os

os.environ["PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK"] = "True"

import numpy as np
from safetensors.numpy import save_file
from seeded import report, seed_weights
from stages import WORK, digest, results, stage

import paddle

HGNET = dict(
    stem_channels=[3, 8, 16],
    stage_in_channels=[16, 32, 48, 64],
    stage_mid_channels=[8, 8, 16, 16],
    stage_out_channels=[32, 48, 64, 96],
    hidden_sizes=[32, 48, 64, 96],
    stage_num_blocks=[1, 1, 1, 1],
    stage_numb_of_layers=[2, 2, 2, 2],
    stage_downsample=[False, True, True, True],
    stage_light_block=[False, False, True, True],
    stage_kernel_size=[3, 3, 5, 5],
)
DETR = dict(
    backbone_config=HGNET,
    encoder_in_channels=[48, 64, 96],
    encoder_ffn_dim=64,
    decoder_ffn_dim=64,
    decoder_layers=2,
    num_queries=20,
    num_labels=5,
)
ORDER = dict(
    num_labels=25,
    class_thresholds=[0.3] * 25,
    class_order=[n % 5 for n in range(25)],
    reading_order_config=dict(num_hidden_layers=1, intermediate_size=64),
)
VIT = dict(
    hidden_size=32,
    num_hidden_layers=2,
    num_attention_heads=2,
    image_size=128,
    window_size=5,
    global_attn_indexes=[1],
    mlp_dim=64,
)
TEXT = dict(
    vocab_size=60,
    d_model=32,
    decoder_layers=2,
    decoder_ffn_dim=64,
    decoder_attention_heads=2,
    max_position_embeddings=12,
)
MODELS = {  # name: task, class, configuration, input
    "rt_detr": ("object_detection", "RTDETR", DETR, (2, 3, 128, 128)),
    "doclayout_v2": ("object_detection", "PPDocLayoutV2", DETR | ORDER, (1, 3, 128, 128)),
    "doclayout_v3": (
        "object_detection",
        "PPDocLayoutV3",
        DETR | dict(x4_feat_dim=32),
        (1, 3, 128, 128),
    ),
    "slanet": ("table_structure_recognition", "SLANet", dict(max_text_length=10), (2, 3, 128, 128)),
    "slanext": (
        "table_structure_recognition",
        "SLANeXt",
        dict(max_text_length=10, vision_config=VIT),
        (1, 3, 128, 128),
    ),
    "formula": (
        "formula_recognition",
        "PPFormulaNet",
        dict(vision_config=VIT, text_config=TEXT),
        (2, 3, 128, 128),
    ),
    "v5_det": ("text_detection", "PPOCRV5MobileDet", {}, (1, 3, 96, 160)),
    "v6_det": ("text_detection", "PPOCRV6SmallDet", {}, (1, 3, 96, 160)),
    "v5_rec": (
        "text_recognition",
        "PPOCRV5MobileRec",
        dict(head_out_channels=100),
        (2, 3, 48, 200),
    ),
    "uvdoc": ("image_unwarping", "UVDocNet", dict(upsample_size=[96, 64]), (1, 3, 100, 80)),
}


def run(name, task, kind, options, shape):
    kind = getattr(importlib.import_module(f"paddlex.inference.models.{task}.modeling"), kind)
    model, folder = seed_weights(kind(kind.config_class(**options))), WORK / name
    folder.mkdir(exist_ok=True)
    turned = (
        set()
        if task in ("text_detection", "image_unwarping")
        else set(model.get_transpose_weight_keys())
    )
    arrays = {
        key: x.numpy().T if key in turned else x.numpy()
        for key, x in model.get_hf_state_dict().items()
    }
    save_file(
        {key: np.ascontiguousarray(x) for key, x in arrays.items()},
        folder / "model.safetensors",
        {"format": "np"},
    )
    model = kind.from_pretrained(
        str(folder),
        config=model.config,
        use_safetensors=True,
        convert_from_hf=True,
        dtype="float32",
    )
    model.eval()
    inputs = [np.random.RandomState(0).rand(*shape).astype("float32")]
    if task == "object_detection":
        inputs = [
            np.full((shape[0], 2), 128, "float32"),
            *inputs,
            np.ones((shape[0], 2), "float32"),
        ]
    with paddle.no_grad():
        first, *others = map(np.asarray, model(inputs))
    if name == "doclayout_v2":  # its reading order depends on how argsort orders equal elements
        first = first[:, :6]
    return [digest(y) for y in (first, *others)]


for name, row in MODELS.items():
    stage(f"{name}.run", run, name, *row)
report(**results)
