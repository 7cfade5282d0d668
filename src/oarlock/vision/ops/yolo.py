"""YOLOv3's head. Each anchor has the channels x, y, width, height, objectness and classes.

Shared arguments:
    x: The head's output, `[N, A * (5 + class_num), H, W]` for `A` anchors.
    anchors: The width and the height of each anchor in pixels, in one flat list.
    class_num: The number of classes.
    downsample_ratio: The pixels of the network's input that one cell of `x` spans.
    scale_x_y: A factor on the distance of a box's centre from that of its cell.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

import oarlock
from oarlock._backends.numpy.boxes import overlaps
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.nn import functional as F


def _by_anchor(caller: str, x: Tensor, anchors: int, classes: int) -> Tensor:
    """[N, anchors, H, W, 5 + classes]."""
    if x.ndim != 4 or x.shape[1] != anchors * (5 + classes):
        raise InvalidArgument(
            f"{caller}: needs NCHW with {anchors * (5 + classes)} channels, got {x.shape}"
        )
    return x.reshape([x._shape[0], anchors, 5 + classes, *x._shape[2:]]).transpose([0, 1, 3, 4, 2])


def _corners(head: Tensor, anchors: np.ndarray, stride: int, scale: float) -> Tensor:
    """The predicted boxes, as shares of the image."""
    centres, halves = [], []
    for axis, cells in enumerate(head._shape[3:1:-1]):
        cell = oarlock.arange(cells, dtype=head.dtype).reshape([cells] + [1] * axis)
        centres.append((cell + (F.sigmoid(head[..., axis]) - 0.5) * scale + 0.5) / cells)
        sides = oarlock.to_tensor(anchors[:, axis, None, None], head.dtype)
        halves.append(head[..., 2 + axis].exp() * sides / (2 * stride * cells))
    centre, half = oarlock.stack(centres, -1), oarlock.stack(halves, -1)
    return oarlock.concat([centre - half, centre + half], -1)


def yolo_box(
    x: Tensor,
    img_size: Tensor,
    anchors: Sequence[int],
    class_num: int,
    conf_thresh: float,
    downsample_ratio: int,
    clip_bbox: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
    iou_aware: bool = False,
    iou_aware_factor: float = 0.5,
) -> tuple[Tensor, Tensor]:
    """Decode the output of a YOLOv3 head.

    Args:
        conf_thresh: A box whose confidence is below this is all zeros, as are its scores.
        clip_bbox: Whether to cut the boxes to the image.
        iou_aware: Whether `x` starts with `A` further channels, which predict each box's overlap.
        iou_aware_factor: The weight of that overlap in the confidence, a geometric mean.

    Returns:
        The boxes in pixels, `[N, A * H * W, 4]`, and their scores, `[N, A * H * W, class_num]`.
    """
    sizes, batch = np.reshape(anchors, (-1, 2)), x._shape[0]
    head = _by_anchor("yolo_box", x[:, len(sizes) :] if iou_aware else x, len(sizes), class_num)
    confidence = F.sigmoid(head[..., 4:5])
    if iou_aware:
        quality = F.sigmoid(x[:, : len(sizes)]).unsqueeze(-1)
        confidence = confidence ** (1 - iou_aware_factor) * quality**iou_aware_factor
    limits = img_size.astype(x.dtype).flip(1).reshape([batch, 1, 1, 1, 2])
    corners = _corners(head, sizes, downsample_ratio, scale_x_y)
    low, high = corners[..., :2] * limits, corners[..., 2:] * limits
    if clip_bbox:
        low, high = low.clip(min=0), oarlock.minimum(high, limits - 1)
    boxes, scores = oarlock.concat([low, high], -1), confidence * F.sigmoid(head[..., 5:])
    sure = confidence >= conf_thresh
    boxes, scores = (oarlock.where(sure, each, 0.0).flatten(1, 3) for each in (boxes, scores))
    return boxes, scores


def _logistic(logits: Tensor, targets: np.ndarray) -> Tensor:
    return F.softplus(logits) - logits * oarlock.to_tensor(targets, logits.dtype)


def yolo_loss(
    x: Tensor,
    gt_box: Tensor,
    gt_label: Tensor,
    anchors: Sequence[int],
    anchor_mask: Sequence[int],
    class_num: int,
    ignore_thresh: float,
    downsample_ratio: int,
    gt_score: Tensor | None = None,
    use_label_smooth: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
) -> Tensor:
    """The loss of a YOLOv3 head for each image, as `[N]`.

    Args:
        gt_box: The true boxes, `[N, B, 4]`, each as its centre's x and y, its width and its height,
            in shares of the image. One without area only fills up.
        gt_label: Their classes, `[N, B]`.
        anchor_mask: The numbers of the `A` anchors that belong to this head.
        ignore_thresh: A prediction that overlaps a true box by more is not punished as background.
        gt_score: A weight for each true box, `[N, B]`, as from mixup. None means ones.
        use_label_smooth: Whether the targets of the classes keep `min(1 / class_num, 1 / 40)` away
            from 0 and 1.
    """
    sizes, own = np.reshape(anchors, (-1, 2)), list(anchor_mask)
    head = _by_anchor("yolo_loss", x, len(own), class_num)
    truths, labels = np.asarray(gt_box), np.asarray(gt_label)
    weights = np.ones(labels.shape) if gt_score is None else np.asarray(gt_score)
    predicted = _corners(head.detach(), sizes[own], downsample_ratio, scale_x_y).numpy()
    cells = np.array(x.shape[:1:-1])
    smoothing = min(1 / class_num, 1 / 40) if use_label_smooth else 0
    objects, counted = np.zeros(predicted.shape[:-1]), np.ones(predicted.shape[:-1])
    real = np.argwhere((truths[..., 2:] > 1e-6).all(-1)).tolist()
    for image, box in real:  # a prediction that is nearly right is not punished
        centre, half = truths[image, box, :2], truths[image, box, 2:] / 2
        counted[image] *= (
            overlaps(predicted[image], np.hstack([centre - half, centre + half])) <= ignore_thresh
        )
    places, targets, factors = [], [], []
    for image, box in real:
        centre, size, weight = (
            truths[image, box, :2] * cells,
            truths[image, box, 2:],
            weights[image, box],
        )
        pixels = size * cells * downsample_ratio
        best = int(overlaps(np.pad(sizes, ((0, 0), (2, 0))), np.pad(pixels, (2, 0))).argmax())
        if best in own:
            cell = np.minimum(centre.astype(int), cells - 1)
            places.append(place := (image, own.index(best), cell[1], cell[0]))
            objects[place], counted[place] = weight > 1e-5, weight if weight > 1e-5 else 1
            classes = np.where(np.arange(class_num) == labels[image, box], 1 - smoothing, smoothing)
            targets.append([*(centre - cell), *np.log(pixels / sizes[best]), 0, *classes])
            factors.append([weight * (2 - size.prod())] * 4 + [0] + [weight] * class_num)
    loss = (_logistic(head[..., 4], objects) * oarlock.to_tensor(counted, x.dtype)).sum([1, 2, 3])
    if not places:
        return loss
    index, wanted = tuple(map(oarlock.to_tensor, np.transpose(places))), np.array(targets)
    chosen = head[index]
    terms = _logistic(chosen, wanted)
    distances = (chosen - oarlock.to_tensor(wanted, x.dtype)).abs()
    terms = oarlock.concat([terms[:, :2], distances[:, 2:4], terms[:, 4:]], 1)
    return loss.index_add(
        index[0], 0, (terms * oarlock.to_tensor(np.array(factors), x.dtype)).sum(1)
    )
