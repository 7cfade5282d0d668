"""PaddleDetection, from the checkout PADDLEDETECTION, through its Trainer on two pictures.

Each family keeps its own configuration, augmentation included, with a smaller ResNet and pictures.
"""

import functools
import inspect
import json
import os
import sys
from pathlib import Path

import cv2
import numpy as np
from stages import predict
from trial import digest, grad_norm, seeded

import paddle

ROOT = Path(os.environ["PADDLEDETECTION"])
sys.path.insert(0, str(ROOT))
np.sctypes = {"float": [np.float32], "int": [np.int32], "uint": [np.uint8]}  # for imgaug

from ppdet.core import workspace
from ppdet.data.source import COCODataSet, ImageFolder
from ppdet.engine import Trainer, export_utils, trainer

# It calls `insert` on a set, which fails on the original too.
_pruning = inspect.getsource(export_utils._prune_input_spec).replace("_set.insert(", "_set.add(")
exec(_pruning, vars(export_utils))
trainer._prune_input_spec = export_utils._prune_input_spec

PACKAGES = ["ppdet"]
SIZE = 128
CONFIGS = """cascade_rcnn/cascade_mask_rcnn_r50_fpn_1x_coco centernet/centernet_mbv3_small_140e_coco
    centernet/centernet_dla34_140e_coco convnext/yolox_convnext_s_36e_coco
    dcn/faster_rcnn_dcn_r50_fpn_1x_coco deformable_detr/deformable_detr_r50_1x_coco
    detr/detr_r50_1x_coco dino/dino_r50_4scale_1x_coco faster_rcnn/faster_rcnn_r50_1x_coco
    faster_rcnn/faster_rcnn_swin_tiny_fpn_1x_coco fcos/fcos_r50_fpn_1x_coco
    focalnet/ppyoloe_plus_focalnet_tiny_36e_coco gfl/gflv2_r50_fpn_1x_coco
    gn/faster_rcnn_r50_fpn_gn_2x_coco group_detr/group_dino_r50_4scale_1x_coco
    hrnet/faster_rcnn_hrnetv2p_w18_1x_coco mask_rcnn/mask_rcnn_r50_fpn_1x_coco
    mask_rtdetr/mask_rtdetr_hgnetv2_s_6x_coco picodet/picodet_xs_320_coco_lcnet
    picodet/legacy_model/picodet_s_320_coco ppyolo/ppyolo_r18vd_coco
    ppyolo/ppyolov2_r50vd_dcn_365e_coco ppyolo/ppyolo_tiny_650e_coco
    ppyoloe/ppyoloe_plus_crn_s_80e_coco ppyoloe/ppyoloe_plus_crn_t_auxhead_300e_coco
    ppyoloe_seg/ppyoloe_seg_s_80e_coco queryinst/queryinst_r50_fpn_1x_pro100_coco
    rcnn_enhance/faster_rcnn_enhance_3x_coco res2net/faster_rcnn_res2net50_vb_26w_4s_fpn_1x_coco
    retinanet/retinanet_r50_fpn_1x_coco rtdetr/rtdetr_r18vd_6x_coco
    rtdetrv2/rtdetrv2_r18vd_120e_coco smalldet/ppyoloe_plus_sod_crn_l_80e_coco
    solov2/solov2_r50_fpn_1x_coco sparse_rcnn/sparse_rcnn_r50_fpn_3x_pro100_coco
    sqr/deformable_detr_sqr_r50_12e_coco ssd/ssd_mobilenet_v1_300_120e_voc
    ssd/ssdlite_mobilenet_v3_small_320_coco swin/ppyoloe_plus_swin_tiny_36e_coco
    tood/tood_r50_fpn_1x_coco ttfnet/pafnet_lite_mobilenet_v3_20x_coco
    ttfnet/ttfnet_darknet53_1x_coco yolof/yolof_r50_c5_1x_coco yolov3/yolov3_mobilenet_v1_270e_coco
    yolox/yolox_nano_300e_coco rotate/fcosr/fcosr_x50_3x_dota
    rotate/ppyoloe_r/ppyoloe_r_crn_s_3x_dota rotate/s2anet/s2anet_alignconv_2x_dota
    keypoint/tiny_pose/tinypose_128x96 keypoint/hrnet/hrnet_w32_256x192
    keypoint/lite_hrnet/lite_hrnet_18_256x192_coco"""
SMALL = {"short_side_sizes": [SIZE], "input_h": SIZE, "input_w": SIZE, "size_range": [4, 4]}
SMALL |= {"batch_size_per_im": 16, "post_nms_top_n": 30, "num_queries": 60, "dim_feedforward": 64}
SMALL |= {"num_encoder_layers": 1, "num_top_queries": 20, "max_per_img": 20, "keep_top_k": 20}
FIELDS = ["image", "gt_bbox", "gt_class", "is_crowd"]


def write_pictures():
    rng, images, notes = np.random.RandomState(0), [], []
    for number in 1, 2:
        picture = rng.randint(0, 90, (SIZE, SIZE, 3), "uint8")
        for kind in 1, 2:
            x, y, w, h = (*rng.randint(4, 56, 2).tolist(), *rng.randint(25, 66, 2).tolist())
            picture[y : y + h, x : x + w, kind] += 160
            joints = [n for at in range(17) for n in (x + at * w // 17, y + at * 7 % h, 2)]
            note = {"id": len(notes) + 1, "image_id": number, "category_id": kind, "iscrowd": 0}
            note |= {"bbox": [x + 0.3, y + 0.2, w, h], "area": w * h, "keypoints": joints}
            notes.append(note | {"segmentation": [[x, y, x + w, y, x + w, y + h, x, y + h]]})
        cv2.imwrite(f"{number}.png", picture)
        images.append({"id": number, "file_name": f"{number}.png", "width": SIZE, "height": SIZE})
    kinds = [{"id": 1, "name": "person"}, {"id": 2, "name": "text"}]
    Path("coco.json").write_text(
        json.dumps({"images": images, "annotations": notes, "categories": kinds})
    )
    return picture.transpose(2, 0, 1)[None].astype("float32") / 255


def shrink(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if key in ("pretrained", "pretrain_weights"):
            node[key] = None
        elif key in ("target_size", "eval_size", "input_dim", "input_size") and value:
            several = isinstance(value, list) and (len(value) > 2 or node.get("random_size"))
            node[key] = [SIZE] * (1 if several else 2) if isinstance(value, list) else SIZE
        elif key == "RandomSizeCrop":
            value.update(min_size=SIZE // 2, max_size=SIZE)
        elif key == "topk" and node.get("name") == "ATSSAssigner":
            node[key] = 1  # the coarsest level may have no more places
        elif key in SMALL and isinstance(value, type(SMALL[key])):
            node[key] = SMALL[key]
        elif key == "short_side_range":
            node[key] = [SIZE, SIZE + 1]
        elif key == "image_shape" and value[-1] not in (-1, None):
            node[key] = [3, SIZE, SIZE]
        elif isinstance(value, dict | list):
            shrink(value)


def configured(name):
    config = workspace.load_config(str(ROOT / "configs" / f"{name}.yml"))
    source = {"dataset_dir": ".", "image_dir": "", "anno_path": "coco.json"}
    own = config["TrainDataset"]
    own = own if isinstance(own, dict) else vars(own)
    if name.startswith("keypoint"):
        own.update(source, img_prefix=".")
    else:
        shrink(config)
        fields = FIELDS + [x for x in own.get("data_fields", []) if x == "gt_poly"]
        config["TrainDataset"] = COCODataSet(data_fields=fields, **source)
        config["EvalDataset"] = COCODataSet(**source)
        config.update(metric="COCO", num_classes=80 if "centernet" in name else 2)
    for backbone in "SwinTransformer", "FocalNet":  # they take None for their address
        config[backbone]["pretrained"] = ""
    if "ResNet" in config and not config["ResNet"].get("groups", 1) > 1:
        config["ResNet"]["depth"] = 50 if config["ResNet"].get("return_idx") == [2] else 18
    config["TestDataset"] = ImageFolder(".", anno_path="coco.json")
    config["TrainReader"].update(batch_size=2, shuffle=False, use_shared_memory=False)
    config.update(use_gpu=False, use_npu=False, worker_num=0, use_ema=False, amp=False)
    return config


class Stepped(Exception):
    pass


def family(name):
    image = write_pictures()
    made, found = Trainer(configured(name), "train"), {}
    model, optimizer = seeded(made.model), made.optimizer
    own_step = optimizer.step

    def step():
        found["gradient"] = grad_norm(model.parameters())
        optimizer._learning_rate = 1e-6  # or Adam's first step would magnify rounding errors
        own_step()
        raise Stepped

    optimizer.step = step
    hook = model.register_forward_post_hook(lambda _, x, y: found.update(loss=float(y["loss"])))
    try:
        made.train()
    except Stepped:
        yield "step", found
    hook.remove()
    model.eval()
    shape = made.cfg["TestReader"].get("inputs_def", {}).get("image_shape", [-1])
    image = image if shape[-1] in (-1, None) else np.resize(image, (1, *shape[-3:]))
    feeds = {"image": image, "im_shape": np.array([image.shape[2:]], "float32")}
    feeds["scale_factor"] = np.ones((1, 2), "float32")
    with paddle.no_grad():
        outputs = model({key: paddle.to_tensor(x) for key, x in feeds.items()})
    yield "infer", digest(outputs)
    made.export("export")
    yield "export", digest(predict(next(Path("export").iterdir()) / "model", feeds))


def families():
    return {name.rpartition("/")[2]: functools.partial(family, name) for name in CONFIGS.split()}
