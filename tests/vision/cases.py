"""Networks, transforms and ops, as runs of Paddle's API alone. See `tests/recording.py`."""

import functools
import random
import zlib

import numpy as np
from paddle.vision import models, ops
from paddle.vision import transforms as T
from PIL import Image
from recording import digest

import paddle


def tensor(values, dtype="float32", **options):
    return paddle.to_tensor(np.asarray(values, dtype), **options)


def noise(*shape, seed=0):
    return np.random.RandomState(seed).standard_normal(shape).astype("float32")


def keys_of(name, **options):
    with paddle.LazyGuard():
        state = getattr(models, name)(**options).state_dict()
    listing = sorted((key, list(x.shape)) for key, x in state.items())
    return [len(listing), zlib.crc32(repr(listing).encode())]


def output_of(name, size, **options):
    net = getattr(models, name)(**options)
    pool = noise(10007)
    for key, x in net.state_dict().items():
        value = np.resize(np.roll(pool, zlib.crc32(key.encode()) % pool.size), x.shape)
        if value.ndim > 1:
            value *= (len(value) if value.ndim == 2 else value[0].size) ** -0.5
        else:
            value = 0.1 * value + key.endswith(("weight", "variance"))
        x.set_value(value.astype("float32"))
    net.eval()
    with paddle.no_grad():
        out = net(tensor(noise(1, 1 if name == "LeNet" else 3, size, size)))
    return [digest(x / x.abs().max()) for x in (out if isinstance(out, list | tuple) else [out])]


SIZES = {"LeNet": 28, "googlenet": 224, "inception_v3": 107, "alexnet": 224}
SHUFFLENETS = [f"shufflenet_v2_x{scale}" for scale in ("0_25", "0_33", "1_0", "1_5", "2_0")]
OTHERS = (
    "densenet161 densenet169 densenet201 densenet264 resnet34 resnet152 resnext101_64x4d"
    " wide_resnet50_2 vgg13 vgg16 vgg19"
)
RUN = (
    "LeNet alexnet densenet121 googlenet inception_v3 mobilenet_v1 mobilenet_v2 mobilenet_v3_large"
    " mobilenet_v3_small resnet18 resnext50_32x4d shufflenet_v2_x0_5 shufflenet_v2_swish"
    " squeezenet1_0 squeezenet1_1"
)

RUNS = {
    f"keys/{name}": functools.partial(keys_of, name)
    for name in [*RUN.split(), *OTHERS.split(), *SHUFFLENETS]
}
for name in ("mobilenet_v1", "mobilenet_v2", "mobilenet_v3_large", "mobilenet_v3_small"):
    RUNS[f"keys/{name}/scaled"] = functools.partial(keys_of, name, scale=0.75)
for name in RUN.split():
    RUNS[f"output/{name}"] = functools.partial(output_of, name, SIZES.get(name, 48), num_classes=7)
RUNS["output/vgg11"] = lambda: output_of("vgg11", 32, batch_norm=True, num_classes=0)
RUNS["output/resnet18/features"] = lambda: output_of("resnet18", 64, num_classes=0, with_pool=False)

PIXELS = np.random.RandomState(0).randint(256, size=(13, 18, 3)).astype("uint8")
CORNERS = [[0, 0], [17, 0], [17, 12], [0, 12]]
ANY_KIND = {
    "resize": lambda x: T.Resize(9)(x),
    "resize_nearest": lambda x: T.resize(x, (7, 25), "nearest"),
    "resize_bicubic": lambda x: T.resize(x, (20, 11), "bicubic"),
    "center_crop": lambda x: T.CenterCrop((6, 7))(x),
    "flips": lambda x: T.vflip(T.crop(T.hflip(x), 1, 2, 5, 6)),
    "pad": lambda x: T.Pad((1, 2, 3, 4))(x),
    "pad_reflect": lambda x: T.pad(x, (2, 3), padding_mode="reflect"),
    "pad_edge": lambda x: T.pad(x, 2, padding_mode="edge"),
    "grey": lambda x: T.Grayscale(3)(x),
    "brightness": lambda x: T.adjust_brightness(x, 1.3),
    "contrast": lambda x: T.adjust_contrast(x, 0.6),
    "saturation": lambda x: T.SaturationTransform(0.9)(x),
    "hue": lambda x: T.adjust_hue(x, 0.2),
    "rotate": lambda x: T.rotate(x, 31),
    "rotate_expand": lambda x: T.rotate(x, -70, expand=True),
    "affine": lambda x: T.affine(x, 21, [2, -1], 1.2, [10, 5]),
    # In both perspectives no sample lies on a pixel's edge, where LAPACK's last bit would decide.
    "perspective": lambda x: T.perspective(x, CORNERS, [[2, 1], [15, 2.1], [16.2, 11], [1, 9.9]]),
    "random_crop": lambda x: T.RandomCrop((16, 9), 1, pad_if_needed=True)(x),
    "random_resized_crop": lambda x: T.RandomResizedCrop(8)(x),
    "random_flips": lambda x: T.Compose([T.RandomHorizontalFlip(), T.RandomVerticalFlip()] * 3)(x),
    "jitter": lambda x: T.ColorJitter(0.4, 0.4, 0.4, (0.1, 0.3))(x),
    "random_rotation": lambda x: T.RandomRotation(40)(x),
    "random_affine": lambda x: T.RandomAffine(30, (0.2, 0.3), (0.8, 1.2), (-5, 5, -9, 9))(x),
    "random_perspective": lambda x: T.RandomPerspective(1, 0.4)(x),
    "random_erasing": lambda x: T.RandomErasing(1)(x),
    "normalize": lambda x: T.Normalize([0.1, 0.2, 0.3], [1.0, 2.0, 3.0])(T.ToTensor()(x)),
}
# On tensors these follow Pillow, from which Paddle's differ by a pixel.
AS_PILLOW = {"rotate_expand", "perspective", "random_perspective"}
PILLOW_ONLY = {
    "pad_colour": lambda x: T.pad(x, 2, (1, 2, 3)),
    "pad_palette": lambda x: T.pad(x.convert("P"), 2, padding_mode="symmetric").convert("RGB"),
    "rotate_fill": lambda x: T.rotate(x, 20, "bilinear", center=(3, 4), fill=77),
    "transpose": lambda x: T.Normalize(127.5, 127.5)(T.Transpose()(x.convert("L"))),
    "normalize_hwc": lambda x: T.normalize(x, [1, 2, 3], [4, 5, 6], "HWC", to_rgb=True),
    "to_tensor_bits": lambda x: T.to_tensor(x.convert("1"), "HWC"),
}


def transformed(function, kind):
    random.seed(1)
    np.random.seed(1)
    picture = Image.fromarray(PIXELS)
    out = function(picture if kind == "pillow" else T.to_tensor(picture))
    return [isinstance(out, Image.Image), digest(paddle.to_tensor(np.array(out)))]


for name, function in (ANY_KIND | PILLOW_ONLY).items():
    for kind in ("pillow", "tensor") if name in ANY_KIND.keys() - AS_PILLOW else ("pillow",):
        RUNS[f"{kind}/{name}"] = functools.partial(transformed, function, kind)


def digests(results):
    if isinstance(results, list | tuple):
        return [digests(x) for x in results]
    return None if results is None else digest(results)


def with_gradients(function, *shapes):
    inputs = [tensor(noise(*shape, seed=i), stop_gradient=False) for i, shape in enumerate(shapes)]
    out = function(*inputs)
    (out * tensor(noise(*out.shape))).sum().backward()
    return digests([out, *(x.grad for x in inputs)])


def boxes(count, size=20, seed=0):
    low, sides = np.random.RandomState(seed).rand(2, count, 2) * size
    return tensor(np.hstack([low / 2, low / 2 + sides * 0.7 + 0.1]))


def chances(*shape):
    return tensor(np.random.RandomState(3).rand(*shape))


def pooled(function, **options):
    def regions(x):
        corners = boxes(5) + tensor([-2, -2, 0, 0])
        return function(x, corners, tensor([2, 3], "int32"), (2, 3), 0.6, **options)

    return lambda: with_gradients(regions, (2, 12, 8, 9))


def yolo_loss(x, **options):
    truths = chances(2, 6, 4) * tensor([1, 1, 0.6, 0.6]) * tensor([[1]] * 5 + [[0]])
    labels = tensor(np.arange(12).reshape(2, 6) % 3, "int32")
    return ops.yolo_loss(x, truths, labels, [4, 5, 9, 14, 18, 10], [2, 1], 3, 0.3, 8, **options)


def proposals(**options):
    inputs = chances(2, 3, 4, 5), tensor(noise(2, 12, 4, 5)) / 2, tensor([[20, 24], [18, 15]])
    anchors = boxes(60).reshape([4, 5, 3, 4]), chances(4, 5, 3, 4)
    return ops.generate_proposals(*inputs, *anchors, 40, 12, return_rois_num=True, **options)


def matrix_nms(**options):
    return ops.matrix_nms(
        boxes(24).reshape([2, 12, 4]),
        chances(2, 3, 12),
        0.2,
        0.25,
        8,
        9,
        return_index=True,
        **options,
    )


def prior_boxes(**options):
    return ops.prior_box(
        paddle.ones([1, 1, 3, 4]),
        paddle.ones([1, 1, 9, 16]),
        [2.0, 3.0],
        [5.0, 7.0],
        [2.0, 1.0],
        **options,
    )


def yolo_boxes(channels, **options):
    sizes = tensor([[40, 50], [30, 20]], "int32")
    return ops.yolo_box(
        tensor(noise(2, channels, 3, 4)), sizes, [4, 5, 9, 14], 3, 0.4, 8, **options
    )


DECODE = "decode_center_size"
RUNS |= {
    "roi_align": pooled(ops.roi_align),
    "roi_align/sampled": pooled(ops.roi_align, sampling_ratio=2, aligned=False),
    "roi_pool": pooled(ops.roi_pool),
    "psroi_pool": pooled(ops.psroi_pool),
    "deform_conv2d": lambda: with_gradients(
        ops.deform_conv2d, (2, 3, 5, 6), (2, 12, 3, 5), (4, 3, 3, 2), (4,)
    ),
    "deform_conv2d/options": lambda: with_gradients(
        lambda x, offset, weight, mask: ops.deform_conv2d(
            x, offset, weight, None, [2, 1], 1, [1, 2], 2, 2, mask
        ),
        *[(2, 4, 5, 6), (2, 24, 3, 6), (6, 2, 3, 2), (2, 12, 3, 6)],
    ),
    "yolo_loss": lambda: with_gradients(yolo_loss, (2, 16, 4, 4)),
    "yolo_loss/options": lambda: with_gradients(
        lambda x: yolo_loss(x, gt_score=chances(2, 6), use_label_smooth=False, scale_x_y=1.2),
        (2, 16, 4, 4),
    ),
}
WITHOUT_GRADIENTS = {
    "nms": lambda: ops.nms(boxes(20), 0.3),
    "nms/scores": lambda: ops.nms(boxes(20), 0.3, chances(20)),
    "nms/categories": lambda: ops.nms(
        boxes(20), 0.2, chances(20), paddle.arange(20) % 3, [0, 2], 5
    ),
    "matrix_nms": matrix_nms,
    "matrix_nms/gaussian": lambda: matrix_nms(
        use_gaussian=True, normalized=False, background_label=-1
    ),
    "generate_proposals": proposals,
    "generate_proposals/options": lambda: proposals(
        pixel_offset=True, min_size=4, eta=0.9, nms_thresh=0.7
    ),
    "distribute_fpn_proposals": lambda: ops.distribute_fpn_proposals(
        boxes(16, 900), 2, 5, 4, 224, True, tensor([7, 9], "int32")
    ),
    "prior_box": prior_boxes,
    "prior_box/options": lambda: prior_boxes(
        flip=True, clip=True, steps=[3.0, 2.0], min_max_aspect_ratios_order=True
    ),
    "box_coder/encode": lambda: ops.box_coder(boxes(3), chances(3, 4), boxes(5, seed=1)),
    "box_coder/pixels": lambda: ops.box_coder(
        boxes(3), [1.0] * 4, boxes(5, seed=1), box_normalized=False
    ),
    "box_coder/decode": lambda: ops.box_coder(
        boxes(3), [0.1, 0.2, 0.3, 0.4], chances(5, 3, 4), DECODE
    ),
    "box_coder/axis": lambda: ops.box_coder(
        boxes(5), chances(5, 4), chances(5, 3, 4), DECODE, False, 1
    ),
    "yolo_box": lambda: yolo_boxes(16),
    "yolo_box/options": lambda: yolo_boxes(18, clip_bbox=False, scale_x_y=1.1, iou_aware=True),
}
RUNS |= {name: lambda run=run: digests(run()) for name, run in WITHOUT_GRADIENTS.items()}
