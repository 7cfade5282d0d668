"""PaddleOCR, from the checkout PADDLEOCR, through tools/train.py and its exporter."""

import functools
import json
import os
import runpy
import sys
from pathlib import Path

import cv2
import numpy as np
import yaml
from stages import predict
from trial import digest, grad_norm, seeded

import paddle

ROOT = Path(os.environ["PADDLEOCR"])
sys.path.insert(0, str(ROOT))

import tools.program
from ppocr.utils.export_model import export

PACKAGES = ["ppocr", "ppstructure"]
# PSE, DRRG and CT need extensions that they compile, or a package that is not installed.
CONFIGS = """cls_mv3 PP-OCRv4_mobile_det PP-OCRv5_server_det PP-OCRv6_small_det det_mv3_db
    det_mv3_east det_r50_vd_dcn_fce_ctw det_r50_vd_sast_icdar15 det_repsvtr_db PP-OCRv3_det_cml
    PP-OCRv3_mobile_rec PP-OCRv4_server_rec PP-OCRv5_server_rec PP-OCRv6_small_rec ch_SVTRv2_rec
    ch_RepSVTR_rec rec_efficientb3_fpn_pren rec_mtb_nrtr rec_mv3_none_bilstm_ctc
    rec_mv3_none_none_ctc rec_mv3_tps_bilstm_att rec_mv3_tps_bilstm_ctc rec_r31_robustscanner
    rec_r31_sar rec_r32_gaspin_bilstm_att rec_r45_abinet rec_r45_visionlan rec_r50_fpn_srn
    rec_resnet_rfl_att rec_satrn rec_svtrnet rec_svtrnet_cppd_base_en rec_vit_parseq
    rec_vitstr_none_ce SLANet_plus SLANet_lcnetv2 table_master table_mv3"""
RANDOM = {"RecConAug", "RecAug", "CopyPaste", "IaaAugment", "ABINetRecAug", "SVTRRecAug"}
RANDOM |= {"ColorJitter", "ParseQRecAug", "RandomPerspective"}
SMALL = {"pretrained": None, "num_workers": 0, "shuffle": False, "batch_size_per_card": 1}
SMALL |= {"size": [128, 128], "use_shared_memory": False}


def shrunk(node):
    if isinstance(node, dict):
        return {key: SMALL[key] if key in SMALL else shrunk(x) for key, x in node.items()}
    if isinstance(node, list):
        return [shrunk(x) for x in node if not (isinstance(x, dict) and RANDOM & x.keys())]
    return node


def write_sample(kind):
    page = np.full((128, 160, 3), 240, "uint8")
    cv2.putText(page, "oar42", (14, 74), 0, 1.2, (20, 20, 20), 2)
    cv2.imwrite("page.png", page[40:88] if kind in ("rec", "cls") else page)
    box = {"transcription": "oar42", "points": [[10, 40], [140, 40], [140, 85], [10, 85]]}
    structure = {"tokens": ["<tbody>", "<tr>", "<td>", "</td>", "</tr>", "</tbody>"]}
    table = {"structure": structure, "cells": [{"tokens": ["a"], "bbox": [10, 40, 140, 85]}]}
    lines = {
        "rec": "page.png\toar42",
        "cls": "page.png\t0",
        "det": f"page.png\t{json.dumps([box])}",
    }
    lines["table"] = json.dumps({"filename": "page.png", "html": table})
    Path("labels.txt").write_text(f"{lines[kind]}\n")


def configured(name):
    path = next((ROOT / "configs").rglob(f"{name}.y*ml"))
    config = shrunk(yaml.safe_load(path.read_text()))
    kind = path.relative_to(ROOT / "configs").parts[0]
    write_sample(kind)
    os.symlink(ROOT / "ppocr", "ppocr")  # for the dictionaries
    config["Global"].update(use_gpu=False, pretrained_model=None, use_amp=False, epoch_num=1)
    config["Global"].update(use_sync_bn=False, use_visualdl=False, save_inference_dir="export")
    config["Global"].update(cal_metric_during_train=False, d2s_train_image_shape=None)
    config["Optimizer"]["lr"] = {"name": "Const", "learning_rate": 1e-7}
    if config["Train"].pop("sampler", None):
        config["Train"]["dataset"] = config["Eval"]["dataset"]
    for part in "Train", "Eval":
        source = "PubTabDataSet" if kind == "table" else "SimpleDataSet"
        config[part]["dataset"].update(name=source, data_dir=".", label_file_list=["labels.txt"])
        config[part]["dataset"].pop("ratio_list", None)
    Path("config.yml").write_text(yaml.safe_dump(config))


class Stepped(Exception):
    pass


def family(name):
    configured(name)
    own_train, found, seen = tools.program.train, {}, {}

    def train(config, loader, validation, device, model, loss, optimizer, *others, **options):
        own_step = optimizer.step

        def step():
            found["gradient"] = grad_norm(model.parameters())
            own_step()
            raise Stepped

        def noted(outputs, batch):
            losses = loss(outputs, batch)
            found["loss"], seen["image"] = float(losses["loss"]), batch[0]
            return losses

        optimizer.step = step
        seen.update(model=seeded(model), config=config)
        own_train(config, loader, validation, device, model, noted, optimizer, *others, **options)

    tools.program.train, sys.argv = train, ["train.py", "-c", "config.yml"]
    try:
        runpy.run_path(str(ROOT / "tools" / "train.py"), run_name="__main__")
    except Stepped:
        yield "step", found
    seen["model"].eval()
    with paddle.no_grad():
        outputs = seen["model"](seen["image"])
    yield "infer", digest(outputs)
    export(seen["config"], seen["model"], "export")
    prefix = min(Path("export").rglob("*.pdiparams")).with_suffix("")
    yield "export", digest(predict(prefix, [seen["image"].numpy()]))


def families():
    return {name: functools.partial(family, name) for name in CONFIGS.split()}
