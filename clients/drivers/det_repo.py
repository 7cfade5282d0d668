# PADDLEDETECTION=FOLDER, a checkout of github.com/PaddlePaddle/PaddleDetection at 666f597fd0.
# PaddleDetection through its Trainer: train, resume, evaluate, export, and run the export. Two
# repairs, the same for both frameworks: imgaug gets np.sctypes back, and a set's `insert` becomes
# `add`.
import inspect
import os
import sys

import numpy as np

sys.path.insert(0, os.environ["PADDLEDETECTION"])
np.sctypes = {
    "float": [np.float16, np.float32, np.float64],
    "int": [np.int8, np.int16, np.int32, np.int64],
    "uint": [np.uint8, np.uint16],
}

from det_common import life_cycle, settings
from ppdet.engine import export_utils, trainer
from seeded import report
from stages import results

exec(
    inspect.getsource(export_utils._prune_input_spec).replace("_set.insert(", "_set.add("),
    vars(export_utils),
)
trainer._prune_input_spec = export_utils._prune_input_spec

NMS = dict(
    name="MultiClassNMS", nms_top_k=200, keep_top_k=20, score_threshold=0.01, nms_threshold=0.6
)
ASSIGNERS = dict(
    static_assigner_epoch=1,
    static_assigner=dict(name="ATSSAssigner", topk=4),
    assigner=dict(name="TaskAlignedAssigner", topk=13),
    nms=NMS,
)
ANCHORS = dict(
    anchors=[[10 * n, 9 * n + 3] for n in range(1, 10)],
    anchor_masks=[[6, 7, 8], [3, 4, 5], [0, 1, 2]],
)
TO_CENTRES = [{"NormalizeBox": {}}, {"BboxXYXY2XYWH": {}}]

MODELS = {
    "picodet": dict(
        settings([{"PadGT": {}}]),
        architecture="PicoDet",
        use_ema=True,
        PicoDet=dict(backbone="LCNet", neck="LCPAN", head="PicoHeadV2"),
        LCNet=dict(scale=0.25, feature_maps=[3, 4, 5]),
        LCPAN=dict(out_channels=32, use_depthwise=True, num_features=4),
        PicoHeadV2=dict(
            ASSIGNERS,
            fpn_stride=[8, 16, 32, 64],
            feat_in_chan=32,
            reg_max=7,
            cell_offset=0.5,
            conv_feat=dict(
                name="PicoFeat",
                feat_in=32,
                feat_out=32,
                num_convs=1,
                num_fpn_stride=4,
                share_cls_reg=True,
                use_se=True,
            ),
            loss_class=dict(name="VarifocalLoss", use_sigmoid=False),
            loss_dfl=dict(name="DistributionFocalLoss"),
            loss_bbox=dict(name="GIoULoss"),
        ),
    ),
    "ppyoloe": dict(
        settings([{"PadGT": {}}]),
        architecture="YOLOv3",
        norm_type="sync_bn",
        use_ema=True,
        depth_mult=0.33,
        width_mult=0.125,
        YOLOv3=dict(
            backbone="CSPResNet", neck="CustomCSPPAN", yolo_head="PPYOLOEHead", post_process=None
        ),
        CSPResNet=dict(return_idx=[1, 2, 3], use_large_stem=True, use_alpha=True),
        CustomCSPPAN=dict(out_channels=[768, 384, 192], act="swish", spp=True),
        PPYOLOEHead=dict(ASSIGNERS, fpn_strides=[32, 16, 8]),
    ),
    "yolov3": dict(
        settings(
            [{"Gt2YoloTarget": dict(ANCHORS, downsample_ratios=[32, 16, 8])}],
            [{"Scored": {}}, *TO_CENTRES, {"PadBox": {"num_max_boxes": 5}}],
        ),
        architecture="YOLOv3",
        YOLOv3=dict(
            backbone="MobileNet",
            neck="PPYOLOTinyFPN",
            yolo_head="YOLOv3Head",
            post_process="BBoxPostProcess",
        ),
        MobileNet=dict(scale=0.25, feature_maps=[4, 6, 13]),
        PPYOLOTinyFPN=dict(detection_block_channels=[32, 24, 16], spp=True),
        YOLOv3Head=dict(ANCHORS, loss="YOLOv3Loss"),
        YOLOv3Loss=dict(downsample=[32, 16, 8]),
        BBoxPostProcess=dict(decode=dict(name="YOLOBox"), nms=NMS),
    ),
}
POOLING = dict(resolution=7, sampling_ratio=0, aligned=True)
PROPOSALS = dict(min_size=0.0, nms_thresh=0.7, pre_nms_top_n=100, post_nms_top_n=30)


def rcnn(kind, fields=(), **parts):
    return {
        **settings([{"PadBatch": {"pad_to_stride": 32}}], [], fields, collate=False),
        "architecture": kind,
        kind: dict(
            backbone="CSPResNet",
            neck="FPN",
            rpn_head="RPNHead",
            bbox_head="BBoxHead",
            bbox_post_process="BBoxPostProcess",
            **parts,
        ),
        "CSPResNet": dict(return_idx=[0, 1, 2, 3], depth_mult=0.33, width_mult=0.125),
        "FPN": dict(out_channel=16),
        "RPNHead": dict(
            anchor_generator=dict(
                aspect_ratios=[0.5, 1.0, 2.0],
                anchor_sizes=[[16], [32], [64], [96], [128]],
                strides=[4, 8, 16, 32, 64],
            ),
            rpn_target_assign=dict(batch_size_per_im=32, use_random=False),
            train_proposal=dict(PROPOSALS, topk_after_collect=True),
            test_proposal=PROPOSALS,
        ),
        "BBoxHead": dict(head="TwoFCHead", roi_extractor=POOLING, bbox_assigner="BBoxAssigner"),
        "BBoxAssigner": dict(batch_size_per_im=32, use_random=False),
        "TwoFCHead": dict(out_channel=32),
        "BBoxPostProcess": dict(decode="RCNNBox", nms=NMS),
    }


MODELS["faster_rcnn"] = rcnn("FasterRCNN")
MODELS["rtdetr"] = dict(
    settings([], TO_CENTRES, collate=False, optimizer="Adam"),
    architecture="DETR",
    hidden_dim=32,
    use_focal_loss=True,
    norm_type="sync_bn",
    use_ema=True,
    ema_decay_type="exponential",
    DETR=dict(
        backbone="CSPResNet",
        neck="HybridEncoder",
        transformer="RTDETRTransformer",
        detr_head="DINOHead",
        post_process="DETRPostProcess",
    ),
    CSPResNet=dict(return_idx=[1, 2, 3], depth_mult=0.33, width_mult=0.125),
    HybridEncoder=dict(
        hidden_dim=32,
        depth_mult=0.34,
        encoder_layer=dict(
            name="TransformerLayer", d_model=32, nhead=2, dim_feedforward=64, activation="gelu"
        ),
    ),
    RTDETRTransformer=dict(
        num_queries=20,
        nhead=2,
        num_decoder_layers=2,
        dim_feedforward=64,
        num_denoising=6,
        label_noise_ratio=0.0,
        box_noise_scale=0.0,
        learnt_init_query=False,
    ),
    DINOHead=dict(loss=dict(name="DINOLoss", use_vfl=True, matcher=dict(name="HungarianMatcher"))),
    DETRPostProcess=dict(num_top_queries=20),
)
if __name__ == "__main__":
    for name, config in MODELS.items():
        life_cycle(name, config)
    report(**results)
