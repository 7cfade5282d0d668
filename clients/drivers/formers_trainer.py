# PaddleFormers' Trainer, unmodified, on a small Llama: train, resume, LoRA, merge, and save and
# load in the default format. Gradient accumulation is left out, and so is resuming from the default
# format: Paddle 3.3.1 fails at both on one CPU.
import tempfile

import numpy as np
from paddleformers.peft import LoRAConfig, LoRAModel
from paddleformers.trainer import Trainer, TrainerCallback, TrainingArguments
from paddleformers.transformers import AutoModelForCausalLM, LlamaConfig, LlamaForCausalLM
from seeded import report, sample, seed_weights

import paddle

SIZE = dict(
    vocab_size=200,
    hidden_size=64,
    intermediate_size=128,
    num_hidden_layers=2,
    num_attention_heads=4,
    num_key_value_heads=2,
    head_dim=16,
    max_position_embeddings=64,
    fuse_rms_norm=False,
    use_cache=False,
)
UNIFIED = dict(
    save_checkpoint_format="unified_checkpoint", load_checkpoint_format="unified_checkpoint"
)
tokens = np.random.RandomState(0).randint(3, 200, (24, 17)).astype("int64")


class Rows(paddle.io.Dataset):
    def __len__(self):
        return len(tokens)

    def __getitem__(self, index):
        return dict(input_ids=tokens[index, :-1], labels=tokens[index, 1:])


class Losses(TrainerCallback):
    def __init__(self):
        self.seen = []

    def on_log(self, args, state, control, logs=None, **kwargs):
        self.seen += [float(logs[key]) for key in ("loss", "eval_loss") if key in logs]


def llama(**options):
    return seed_weights(LlamaForCausalLM(LlamaConfig(**SIZE, **options)))


def train(model, folder, resume=None, **options):
    args = TrainingArguments(
        output_dir=folder,
        device="cpu",
        max_steps=4,
        per_device_train_batch_size=4,
        learning_rate=1e-2,
        warmup_steps=1,
        adam_epsilon=1e-6,
        weight_decay=0.01,
        logging_steps=1,
        save_steps=2,
        dataloader_shuffle=False,
        amp_master_grad=False,
        report_to=["none"],
        **options,
    )
    losses = Losses()
    trainer = Trainer(
        model=model, args=args, train_dataset=Rows(), eval_dataset=Rows(), callbacks=[losses]
    )
    trainer.train(resume_from_checkpoint=resume)
    if not isinstance(model, LoRAModel):  # the library cannot evaluate one without paddlefleet
        trainer.evaluate()
    return losses.seen


def logits(model):
    model.eval()
    return sample(model(paddle.to_tensor(tokens[:1]))[0])


results = {}
with tempfile.TemporaryDirectory() as scratch:
    results["whole"] = train(llama(), f"{scratch}/whole", **UNIFIED)
    results["resumed"] = train(
        llama(), f"{scratch}/resumed", f"{scratch}/whole/checkpoint-2", **UNIFIED
    )
    model = llama(recompute_granularity="full", recompute_method="uniform", recompute_num_layers=1)
    results["recomputed"] = train(
        model, f"{scratch}/recomputed"
    )  # writes checkpoints in the default format
    model.save_pretrained(f"{scratch}/model")
    results["reloaded"] = logits(
        AutoModelForCausalLM.from_pretrained(f"{scratch}/model", dtype="float32")
    )

    lora = LoRAModel(
        llama(),
        LoRAConfig(
            target_modules=[".*q_proj.*", ".*down_proj.*"], r=4, lora_alpha=8, dtype="float32"
        ),
    )
    lora.mark_only_lora_as_trainable()
    results["lora"] = train(seed_weights(lora, gain=0.3), f"{scratch}/lora", save_strategy="no")
    lora.save_pretrained(f"{scratch}/adapter")
    lora = LoRAModel.from_pretrained(llama(), f"{scratch}/adapter")
    lora.merge()
    results["merged"] = logits(lora)
report(**results)
