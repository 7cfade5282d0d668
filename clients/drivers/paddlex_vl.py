# PaddleX's own PaddleOCR-VL, unmodified and small: an image and a prompt go in, and tokens come
# out; then it is saved and loaded.
import os
import tempfile

os.environ["PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK"] = "True"

import numpy as np
from paddlex.inference.models.doc_vlm.modeling import PaddleOCRVLForConditionalGeneration as Model
from safetensors.numpy import save_file
from seeded import report, sample, seed_weights

import paddle

config = Model.config_class(
    vocab_size=100,
    hidden_size=32,
    intermediate_size=48,
    num_hidden_layers=2,
    num_attention_heads=2,
    num_key_value_heads=1,
    head_dim=16,
    image_token_id=97,
    video_token_id=98,
    vision_start_token_id=99,
    rope_scaling=dict(type="default", rope_type="default", mrope_section=[2, 3, 3]),
    vision_config=dict(
        hidden_size=32,
        intermediate_size=48,
        num_hidden_layers=2,
        num_attention_heads=2,
        image_size=56,
        patch_size=14,
    ),
)
model = seed_weights(Model(config))
model.eval()
inputs = dict(
    input_ids=paddle.to_tensor([[1, 5, 99, *[97] * 6, 7, 8, 9]]),
    attention_mask=paddle.ones([1, 12], "int64"),
    image_grid_thw=paddle.to_tensor([[1, 4, 6]]),
    pixel_values=paddle.to_tensor(np.random.RandomState(0).randn(24, 3, 14, 14).astype("float32")),
)
results = dict(
    logits=sample(model(**inputs)[0]),
    generated=model.generate(inputs, max_new_tokens=6)[0].tolist(),
)
with tempfile.TemporaryDirectory() as scratch:  # laid out as the published weights are
    turned = model.get_transpose_weight_keys()
    save_file(
        {
            key: np.ascontiguousarray(x.numpy().T if key in turned else x.numpy())
            for key, x in model.state_dict().items()
        },
        f"{scratch}/model.safetensors",
        {"format": "pt"},
    )
    model = Model.from_pretrained(scratch, config=config, dtype="float32", convert_from_hf=True)
model.eval()
report(**results, reloaded=sample(model(**inputs)[0]))
