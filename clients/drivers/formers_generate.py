# PaddleFormers, unmodified: loads HuggingFaceTB/SmolLM2-135M-Instruct (270 MB) with the library's
# defaults, and generates.
from huggingface_hub import snapshot_download
from paddleformers.transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from seeded import report, sample

import paddle

folder = snapshot_download(
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    allow_patterns=["config.json", "generation_config.json", "tokenizer*", "model.safetensors"],
)
config = AutoConfig.from_pretrained(folder)
config.fuse_rms_norm = False  # Paddle 3.3.1 has no CPU kernel for the default
tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left")
model = AutoModelForCausalLM.from_pretrained(folder, config=config, dtype="float32")
model.eval()


def generate(*texts, **options):
    ids, scores = model.generate(
        **tokenizer(list(texts), return_tensors="pd", padding=True), max_new_tokens=6, **options
    )
    return dict(
        texts=[tokenizer.decode(row) for row in ids.tolist()], scores=scores.numpy().ravel()
    )


question = tokenizer.apply_chat_template(
    [dict(role="user", content="What is 2 + 3?")], tokenize=False, add_generation_prompt=True
)
start = "The capital of France is"
with paddle.no_grad():
    logits = model(tokenizer([start], return_tensors="pd")["input_ids"])[0]
report(
    logits=sample(logits),
    chat=generate(question),
    padded=generate(start, "Water boils at"),
    penalised=generate(start, repetition_penalty=1.5, no_repeat_ngram_size=2),
    sampled=generate(
        start, decode_strategy="sampling", top_k=0, top_p=0.01
    ),  # one candidate, so no chance is left
    beam=generate(start, decode_strategy="beam_search", num_beams=2),
)
