"""A small model for each folder of a library of transformers, from the class's own defaults."""

import functools
import importlib
import inspect
import traceback
from pathlib import Path

from trial import floats, ints, life

import paddle

SMALL = {
    32: "hidden_size d_model n_embd embedding_size dim emb_dim embed_dim true_hidden_size"
    " intra_bottleneck_size input_embedding_size word_embed_proj_dim pooler_hidden_size"
    " image_size",
    48: "intermediate_size ffn_hidden_size d_ff d_inner encoder_ffn_dim decoder_ffn_dim hidden_dim"
    " inner_hidden_size moe_intermediate_size shared_expert_intermediate_size n_inner",
    2: "num_hidden_layers num_layers n_layer n_layers encoder_layers decoder_layers"
    " num_decoder_layers num_encoder_layers num_attention_heads num_heads n_head n_heads"
    " encoder_attention_heads decoder_attention_heads num_key_value_heads num_experts_per_tok"
    " num_encoder_attention_heads num_decoder_attention_heads moe_k",
    4: "num_experts num_local_experts n_routed_experts moe_num_experts",
    1: "n_group topk_group first_k_dense_replace pad_token_id",
    16: "patch_size head_dim d_kv d_head kv_channels kv_lora_rank q_lora_rank",
    8: "rotary_dim",
    200: "vocab_size padded_vocab_size",
    0: "use_cache num_nextn_predict_layers",
}
SIZES = {name: size for size, names in SMALL.items() for name in names.split()}
HEADS = [
    "ForCausalLMDeprecated",
    "ForCausalLM",
    "ForSequenceClassification",
    "ForConditionalGeneration",
    "Model",
]


def small_options(defaults):
    options = {name: SIZES[name] for name in defaults if name in SIZES}
    return options | {x: 0.0 for x, value in defaults.items() if "dropout" in x and value}


def small(kind):
    defaults = dict.fromkeys(inspect.signature(kind).parameters) | vars(kind())
    parts = {x: vars(part) for x, part in defaults.items() if hasattr(part, "to_dict")}
    parts = {x: small_options(part) for x, part in parts.items() if "hidden_size" in part}
    config = kind(**small_options(defaults) | parts)
    config.fuse_rms_norm = False  # the original has no such kernel for a CPU
    return config


class ByName(paddle.nn.Layer):
    def __init__(self, model, names):
        super().__init__()
        self.model, self.names = model, names

    def forward(self, inputs):
        return self.model(**dict(zip(self.names, inputs, strict=True)))


def life_of(kind):
    model = kind(small(kind.config_class))
    tokens, takes = ints([*range(5, 12), 2], [*range(30, 37), 2]), inspect.signature(model.forward)
    given = {"input_ids": tokens, "decoder_input_ids": tokens, "pixel_values": floats(2, 3, 32, 32)}
    if "ForCausalLM" in kind.__name__ or list(takes.parameters)[1:2] != ["pixel_values"]:
        given.pop("pixel_values" if "input_ids" in takes.parameters else "input_ids")
    given = {name: x for name, x in given.items() if name in takes.parameters}
    if list(given) in ([], ["input_ids"]):
        return life(model, [tokens], free=(0, 1))
    return life(ByName(model, list(given)), [list(given.values())])


def family(path):
    """The first class with a head, or if that takes no step, the bare model."""
    own = {
        name: x
        for name, x in vars(importlib.import_module(path)).items()
        if inspect.isclass(x)
        and getattr(x, "config_class", None)
        and x.__module__ == path
        and "trained" not in name
    }
    layers = {name: x for name, x in own.items() if x.forward is not paddle.nn.Layer.forward}
    kinds = [x for head in HEADS for name, x in layers.items() if name.endswith(head)]
    try:
        yield next(stages := life_of(kinds[0]))
    except Exception:
        traceback.print_exc()
        yield next(stages := life_of(next(x for x in kinds if x.__name__.endswith("Model"))))
    yield from stages


def families_in(package):
    root = Path(importlib.import_module(package).__path__[0])
    names = sorted(path.parent.name for path in root.glob("*/modeling.py"))
    return {x: functools.partial(family, f"{package}.{x}.modeling") for x in names if x != "auto"}
