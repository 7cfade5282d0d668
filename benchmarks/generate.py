"""Speed, memory and perplexity of SmolLM2-135M through PaddleFormers, at one precision.

    python benchmarks/generate.py float32|bfloat16|float16|int8|int4 [--text FILE]

Run it in the environment `formers` of `make clients`. It downloads the model from huggingface.co.
"""

import argparse
import math
import os
import resource
import time
from pathlib import Path

os.environ["OARLOCK_DEVICE"] = "cpu"  # the library quantizes with `.cuda()`
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from huggingface_hub import snapshot_download
from paddleformers.transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

import paddle

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "generation_config.json", "tokenizer*", "model.safetensors"]
PROMPT, NEW, WINDOW = 128, 32, 512


def load(folder, precision):
    if precision not in ("int8", "int4"):
        return AutoModelForCausalLM.from_pretrained(folder, dtype=precision)
    options = {
        "weight_quantize_algo": f"weight_only_{precision}",
        "ignore_modules": [".*lm_head.*"],
    }
    config = AutoConfig.from_pretrained(folder, quantization_config=options)
    return AutoModelForCausalLM.from_pretrained(folder, config=config, dtype="bfloat16")


def tokens_per_second(model, ids, count, clock):
    def once():
        start = clock()
        model.generate(
            paddle.to_tensor([ids]), max_new_tokens=count, decode_strategy="greedy_search"
        )
        return clock() - start

    return (len(ids) if count == 1 else count) / min(once() for _ in range(4))


@paddle.no_grad()
def perplexity(model, ids):
    losses = []
    for first in range(0, len(ids) - WINDOW, WINDOW):
        window = paddle.to_tensor([ids[first : first + WINDOW + 1]])
        logits = model(window[:, :-1])[0].astype("float32")
        losses.append(float(paddle.nn.functional.cross_entropy(logits, window[:, 1:])))
    return math.exp(sum(losses) / len(losses))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("precision", choices=["float32", "bfloat16", "float16", "int8", "int4"])
    parser.add_argument("--text", type=Path, help="also give the perplexity of this text")
    parser.add_argument("--cpu-time", action="store_true", help="for one thread on a busy machine")
    args = parser.parse_args()
    clock = time.process_time if args.cpu_time else time.perf_counter
    folder = snapshot_download(MODEL, allow_patterns=FILES)
    model, tokenizer = (
        load(folder, args.precision),
        AutoTokenizer.from_pretrained(folder),
    )
    model.eval()
    short = tokenizer("The capital of France is")["input_ids"]
    reading = tokens_per_second(model, (short * PROMPT)[:PROMPT], 1, clock)
    writing = tokens_per_second(model, short, NEW, clock)
    weights = {x.data_ptr(): x.size * x.element_size() for x in model.parameters()}
    print(
        f"{args.precision}: reads {reading:.0f} tokens/s, writes {writing:.1f},"
        f" which is {writing * sum(weights.values()) / 1e9:.1f} GB/s of weights;"
        f" peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"
    )
    if args.text:
        ids = tokenizer(args.text.read_text("utf-8"))["input_ids"]
        print(f"perplexity {perplexity(model, ids):.3f} over {len(ids)} tokens")


if __name__ == "__main__":
    main()
