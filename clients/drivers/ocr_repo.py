# PADDLEOCR=FOLDER, a checkout of PaddleOCR at 6d2110b7; its fork github.com/srvoyo-cell/PaddleOCR
# has that commit. PaddleOCR, unmodified, through tools/train.py, eval.py and export_model.py with
# its own configurations. The four samples are one batch, since they are always shuffled. Weights
# are seeded, dropout and augmentation are off, and nothing is downloaded.
import json
import os
import runpy
import sys
from pathlib import Path

os.environ["NO_ALBUMENTATIONS_UPDATE"] = "1"
sys.path.insert(0, os.environ["PADDLEOCR"])

import cv2
import numpy as np
import yaml
from ppocr.modeling import architectures
from ppocr.utils.stats import TrainingStats
from seeded import report, seed_weights
from stages import WORK, digest, predict, results, stage

import paddle

build_model, seen = architectures.build_model, []


def seeded_model(config):
    model = seed_weights(build_model(config))
    for layer in model.sublayers():
        if isinstance(layer, paddle.nn.Dropout):
            layer.p = 0.0
    return model


architectures.build_model = seeded_model
import tools.program  # after the line above, and before the forks

os.chdir(os.environ["PADDLEOCR"])
labels = {"rec": [], "det": [], "table": []}
for n, word in enumerate(["oar", "lock 42", "Total", "net 7.5"]):
    line, page = np.full((48, 160, 3), 240, "uint8"), np.full((128, 128, 3), 240, "uint8")
    cv2.putText(line, word, (4, 34), 0, 1.0, (20, 20, 20), 2)
    page[20 + 9 * n : 68 + 9 * n] = line[:, :128]
    cv2.imwrite(str(WORK / f"line{n}.png"), line)
    cv2.imwrite(str(WORK / f"page{n}.png"), page)
    top = 28 + 9 * n
    labels["rec"].append(f"line{n}.png\t{word}")
    labels["det"].append(
        f"page{n}.png\t"
        + json.dumps(
            [
                dict(
                    transcription=word,
                    points=[[4, top], [110, top], [110, top + 30], [4, top + 30]],
                )
            ]
        )
    )
    tokens = ["<tbody>", "<tr>", *["<td>", "</td>"] * (n + 1), "</tr>", "</tbody>"]
    cells = [
        dict(tokens=["a"], bbox=[4 + 28 * at, top, 30 + 28 * at, top + 30]) for at in range(n + 1)
    ]
    labels["table"].append(
        json.dumps(
            dict(filename=f"page{n}.png", html=dict(structure=dict(tokens=tokens), cells=cells))
        )
    )
for kind, lines in labels.items():
    (WORK / f"{kind}.txt").write_text("\n".join(lines) + "\n")

RANDOM = {
    "RecConAug",
    "RecAug",
    "CopyPaste",
    "IaaAugment",
    "EastRandomCropData",
    "RandomCrop",
    "ColorJitter",
    "RandomPerspective",
}
SMALL = dict(
    max_text_length=12,
    pretrained=False,
    max_len=128,
    size=[128, 128],
    nrtr_dim=64,
    num_workers=0,
    shuffle=False,
    batch_size_per_card=4,
)


def shrunk(node):
    if isinstance(node, dict):
        return {key: SMALL[key] if key in SMALL else shrunk(value) for key, value in node.items()}
    return (
        [shrunk(x) for x in node if not (isinstance(x, dict) and RANDOM & x.keys())]
        if isinstance(node, list)
        else node
    )


def tool(script, name, source, **options):
    config = shrunk(yaml.safe_load(next(Path("configs").rglob(f"{source}.y*ml")).read_text()))
    kind = config["Architecture"]["model_type"]
    config["Global"].update(
        dict(
            use_gpu=False,
            epoch_num=2,
            save_epoch_step=1,
            eval_batch_step=[0, 2],
            pretrained_model=None,
            use_amp=False,
            use_sync_bn=False,
        ),
        save_model_dir=str(WORK / "runs" / name),
        save_inference_dir=str(WORK / "exports" / name),
        **options,
    )
    if kind == "rec" and "character_dict_path" in config["Global"]:
        config["Global"]["character_dict_path"] = "ppocr/utils/en_dict.txt"
    config["Optimizer"]["lr"] = dict(name="Cosine", learning_rate=1e-6, warmup_epoch=0)
    if config["Train"].pop("sampler", None):
        config["Train"]["dataset"] = config["Eval"]["dataset"]
    for part in ("Train", "Eval"):
        config[part]["dataset"].update(
            data_dir=str(WORK), label_file_list=[str(WORK / f"{kind}.txt")]
        )
    if kind == "det":
        config["Eval"]["loader"]["batch_size_per_card"] = 1
        next(x for x in config["Eval"]["dataset"]["transforms"] if "DetResizeForTest" in x)[
            "DetResizeForTest"
        ] = {"image_shape": [128, 128]}
    (WORK / f"{name}.yml").write_text(yaml.safe_dump(config))
    sys.argv = [script, "-c", str(WORK / f"{name}.yml")]
    runpy.run_path(f"tools/{script}", run_name="__main__")


def train(name, source, resume=False):
    update = TrainingStats.update
    TrainingStats.update = lambda self, stats: (
        "loss" in stats and seen.append(float(stats["loss"])),
        update(self, stats),
    )
    tool(
        "train.py",
        name,
        source,
        checkpoints=str(WORK / "runs" / name / "iter_epoch_1") if resume else None,
    )
    return seen


def evaluate(name, source):
    measure = tools.program.eval
    tools.program.eval = lambda *a, **k: seen.append(measure(*a, **k)) or seen[-1]
    tool("eval.py", name, source)
    return {key: float(value) for key, value in seen[0].items() if key != "fps"}


def export(name, source):
    tool("export_model.py", name, source)
    return (WORK / "exports" / name / "inference.pdiparams").exists()


def run_export(name, shape):
    image = np.random.RandomState(0).randn(*shape).astype("float32")
    return [digest(y) for y in predict(WORK / "exports" / name / "inference", [image])]


MODELS = {  # name: configuration, input, whether it is trained
    "v5_rec": ("PP-OCRv5_mobile_rec", (2, 3, 48, 200), True),
    "v5_det": ("PP-OCRv5_mobile_det", (1, 3, 96, 160), True),
    "slanet": ("SLANet", (2, 3, 128, 128), True),
    "tps_attention": ("rec_mv3_tps_bilstm_att", (2, 3, 32, 100), False),
}
for name, (source, shape, trained) in MODELS.items():
    if trained:
        stage(f"{name}.train", train, name, source)
        if name == "v5_rec":
            stage(f"{name}.resume", train, name, source, True)
        stage(f"{name}.evaluate", evaluate, name, source)
    stage(f"{name}.export", export, name, source)
    stage(f"{name}.predict", run_export, name, shape)
report(**results)
