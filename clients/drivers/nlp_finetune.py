# PaddleNLP, unmodified: fine-tunes sentence-transformers/all-MiniLM-L6-v2 (90 MB) with the Trainer,
# resumes, exports and serves it; then runs the extraction Taskflow on a small UIE of its own.
import os
import tempfile
from pathlib import Path

import numpy as np
import paddlenlp
from huggingface_hub import snapshot_download
from paddlenlp import transformers as T
from paddlenlp.data import DataCollatorWithPadding
from paddlenlp.trainer import Trainer, TrainingArguments
from seeded import report, sample, seed_weights

import paddle

paddlenlp.taskflow.utils.DOWNLOAD_CHECK = paddlenlp.utils.downloader.DOWNLOAD_CHECK = (
    True  # or it reports its use
)
TEXTS = [
    "A fine, warm film.",
    "Dull and far too long.",
    "I loved every minute.",
    "The plot makes no sense at all.",
    "Superb acting.",
    "A waste of an evening.",
    "Funny from start to end.",
    "I left early.",
]
source = snapshot_download(
    "sentence-transformers/all-MiniLM-L6-v2",
    allow_patterns=["config.json", "vocab.txt", "model.safetensors"],
)
tokenizer = T.BertTokenizer(f"{source}/vocab.txt")
rows = paddlenlp.datasets.MapDataset(
    [dict(tokenizer(text), labels=index % 2) for index, text in enumerate(TEXTS)]
)


def train(folder, resume=None):
    with (
        paddle.utils.unique_name.guard()
    ):  # the optimizer's state is saved under the generated names
        model = T.BertForSequenceClassification.from_pretrained(
            f"{scratch}/bert",
            convert_from_torch=True,
            num_labels=2,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        seed_weights(model.classifier)
        args = TrainingArguments(
            output_dir=folder,
            device="cpu",
            max_steps=3,
            per_device_train_batch_size=2,
            gradient_accumulation_steps=2,
            learning_rate=1e-4,
            adam_epsilon=1e-6,
            logging_steps=1,
            save_steps=2,
            report_to=["none"],
            disable_tqdm=True,
        )
        trainer = Trainer(
            model=model,
            args=args,
            train_dataset=rows,
            data_collator=DataCollatorWithPadding(tokenizer),
        )
        trainer.train(resume_from_checkpoint=resume)
    return model, trainer.evaluate(rows)["eval_loss"]


results = {}
with tempfile.TemporaryDirectory() as scratch:
    os.mkdir(f"{scratch}/bert")  # the library writes beside the weights
    for name in "config.json", "model.safetensors":
        os.symlink(f"{source}/{name}", f"{scratch}/bert/{name}")
    model, results["loss"] = train(f"{scratch}/whole")
    _, results["resumed_loss"] = train(f"{scratch}/resumed", f"{scratch}/whole/checkpoint-2")
    model.eval()
    spec = [
        paddle.static.InputSpec([None, None], "int64", name)
        for name in ("input_ids", "token_type_ids")
    ]
    paddle.jit.save(paddle.jit.to_static(model, input_spec=spec), f"{scratch}/served")
    predictor = paddle.inference.create_predictor(
        paddle.inference.Config(f"{scratch}/served.json", f"{scratch}/served.pdiparams")
    )
    batch = tokenizer(TEXTS[:3], padding=True, return_tensors="pd")
    results["served"] = sample(predictor.run([batch["input_ids"], batch["token_type_ids"]])[0])

    uie = Path(scratch, "uie")  # it must hold every file, or Taskflow downloads the rest
    uie.mkdir()
    (uie / "vocab.txt").write_text(
        "\n".join(
            [
                "[PAD]",
                "[UNK]",
                "[CLS]",
                "[SEP]",
                "[MASK]",
                "the",
                "mill",
                "was",
                "built",
                "in",
                "york",
                "1815",
                "place",
                "year",
                ".",
            ]
        )
        + "\n"
    )
    T.ErnieTokenizer(str(uie / "vocab.txt")).save_pretrained(str(uie))
    config = T.ErnieConfig(
        vocab_size=20,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=64,
        max_position_embeddings=64,
    )
    seed_weights(T.UIE(config)).save_pretrained(str(uie))
    extract = paddlenlp.Taskflow(
        "information_extraction",
        schema=["place", "year"],
        task_path=str(uie),
        schema_lang="en",
        max_seq_len=32,
        num_threads=1,
    )
    (found,) = extract("The mill was built in York in 1815.")
    results["extracted"] = {
        key: sorted([span["text"], np.float64(span["probability"])] for span in spans)
        for key, spans in found.items()
    }
report(**results)
