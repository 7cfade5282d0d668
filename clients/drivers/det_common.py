"""A four-picture COCO set, and PaddleDetection's Trainer from training to export."""

import json
import os

import cv2
import numpy as np
import yaml
from ppdet.core import workspace
from ppdet.data import transform
from ppdet.engine import Trainer
from ppdet.engine.callbacks import Callback
from ppdet.metrics import Metric
from seeded import seed_weights
from stages import WORK, digest, predict, stage

SIZE = 128
rng = np.random.RandomState(0)
images, notes = [], []
for number in range(1, 5):
    picture = rng.randint(0, 90, (SIZE, SIZE, 3), "uint8")
    for kind in range(1, 2 + number % 3):
        x, y, w, h = (*rng.randint(4, 56, 2).tolist(), *rng.randint(25, 66, 2).tolist())
        picture[y : y + h, x : x + w, kind - 1] += 160
        corners = [x, y, x + w, y, x + w, y + h, x, y + h]
        joints = [
            n for _ in range(17) for n in (x + int(rng.randint(w)), y + int(rng.randint(h)), 2)
        ]
        box = dict(
            bbox=[x + 0.3, y + 0.2, w, h],
            area=w * h,
            segmentation=[corners],
            keypoints=joints,
            num_keypoints=17,
        )
        notes.append(dict(id=len(notes) + 1, image_id=number, category_id=kind, iscrowd=0, **box))
    cv2.imwrite(str(WORK / f"{number}.png"), picture)
    images.append(dict(id=number, file_name=f"{number}.png", width=SIZE, height=SIZE))
kinds = [dict(id=n, name=name) for n, name in enumerate(["person", "text", "table"], 1)]
(WORK / "coco.json").write_text(
    json.dumps(dict(info={}, images=images, annotations=notes, categories=kinds))
)
FEEDS = {
    "image": np.stack(
        [cv2.imread(str(WORK / f"{n}.png"))[..., ::-1].transpose(2, 0, 1) for n in (1, 2)]
    ).astype("float32")
    / 255,
    "im_shape": np.full((2, 2), SIZE, "float32"),
    "scale_factor": np.ones((2, 2), "float32"),
}
PLAIN = [
    {"NormalizeImage": {"mean": [0.0] * 3, "std": [1.0] * 3, "is_scale": True}},
    {"Permute": {}},
]


def scored(sample):
    """What Mixup would add. Without it, YOLOv3's targets cannot be made on NumPy 2.4."""
    return dict(sample, gt_score=np.ones((len(sample["gt_bbox"]), 1), "float32"))


transform.Scored = lambda: scored


def settings(
    batch_transforms=(), sample_transforms=(), fields=(), collate=True, optimizer="Momentum"
):
    """All but the model: no augmentation and no shuffling, so that the numbers can be compared."""
    source = dict(name="COCODataSet", dataset_dir=str(WORK), image_dir="", anno_path="coco.json")
    reader = dict(
        batch_size=2, shuffle=False, drop_last=False, use_shared_memory=False, batch_transforms=[]
    )
    reader["sample_transforms"] = [
        {"Decode": {}},
        {"Resize": {"target_size": [SIZE, SIZE], "keep_ratio": False}},
        *PLAIN,
    ]
    return dict(
        use_gpu=False,
        use_npu=False,
        worker_num=0,
        log_iter=1,
        snapshot_epoch=1,
        epoch=2,
        metric="COCO",
        num_classes=3,
        pretrain_weights=None,
        print_flops=False,
        eval_size=[SIZE, SIZE],
        export=dict(post_process=True, nms=True, benchmark=False, fuse_conv_bn=False),
        TrainDataset=dict(
            source, data_fields=["image", "gt_bbox", "gt_class", "is_crowd", *fields]
        ),
        EvalDataset=source,
        TestDataset=dict(name="ImageFolder", dataset_dir=str(WORK), anno_path="coco.json"),
        TrainReader=dict(
            reader,
            sample_transforms=[{"Decode": {}}, *sample_transforms],
            batch_transforms=[*PLAIN, *batch_transforms],
            collate_batch=collate,
        ),
        EvalReader=reader,
        TestReader=dict(reader, inputs_def={"image_shape": [3, SIZE, SIZE]}),
        LearningRate=dict(
            base_lr=1e-5,
            schedulers=[
                dict(name="CosineDecay", max_epochs=4),
                dict(name="LinearWarmup", start_factor=0.5, steps=1),
            ],
        ),
        OptimizerBuilder=dict(
            clip_grad_by_norm=5.0,
            optimizer=dict(type=optimizer),
            regularizer=dict(type="L2", factor=1e-4),
        ),
    )


def trainer(name, config, mode):
    path = WORK / f"{name}.yml"
    path.write_text(
        yaml.safe_dump(
            json.loads(
                json.dumps({**config, "save_dir": str(WORK / "runs" / name), "weights": name})
            )
        )
    )
    made = Trainer(workspace.load_config(str(path)), mode)
    seed_weights(made.model)
    return made


class Losses(Callback):
    def __init__(self):
        self.seen = []

    def on_step_end(self, status):
        self.seen.append(float(status["training_staus"].meters["loss"].deque[-1]))


class Outputs(Metric):
    seen = None

    def update(self, inputs, outputs):
        self.seen = self.seen or outputs


def train(name, config, resume=False):
    made, losses = trainer(name, config, "train"), Losses()
    if resume:
        made.resume_weights(str(next((WORK / "runs" / name).rglob("0.pdparams"))))
    made.register_callbacks([losses])
    made.train()
    return losses.seen


def best(rows, counts):
    """Rows are (class, score, box). The order of near ties is left out."""
    return dict(
        counts=np.ravel(counts).tolist(),
        scores=np.sort(rows[:, 1])[::-1][:5],
        mean=rows[:, 1:].mean(0),
    )


def evaluate(name, config):
    made, outputs = trainer(name, config, "eval"), Outputs()
    made.register_metrics([outputs])
    os.chdir(WORK)  # it writes its results where it runs
    made.evaluate()
    seen = outputs.seen
    return (
        best(np.array(seen["bbox"]), np.array(seen["bbox_num"]))
        if "bbox" in seen
        else digest(np.array(seen["keypoint"][0][0])[..., 2])
    )


def export(name, config):
    trainer(name, config, "test").export(str(WORK / "exports"))
    return (WORK / "exports" / name / "model.pdiparams").exists()


def run_export(name, config):
    first, *others = predict(WORK / "exports" / name / "model", FEEDS)
    return best(first, others[0]) if first.shape[1:] == (6,) else digest(first)


def life_cycle(name, config, steps=("train", "resume", "evaluate", "export", "predict")):
    functions = dict(
        train=train,
        resume=lambda *given: train(*given, True),
        evaluate=evaluate,
        export=export,
        predict=run_export,
    )
    for step in steps:
        stage(f"{name}.{step}", functions[step], name, config)
