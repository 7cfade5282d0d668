# (paddleclas's own pins, numpy==1.24.4 and opencv-python<=4.6.0.66, are left out.) PaddleClas,
# unmodified: six backbones, forward, loss, backward and one optimizer step.
import numpy as np
from paddleclas.ppcls.arch import backbone
from seeded import grad_norm, report, sample, seed_weights

import paddle

NETS = {
    "ResNet18_vd": 64,
    "MobileNetV3_small_x1_0": 64,
    "PPLCNet_x1_0": 64,
    "ShuffleNetV2_x0_5": 64,
    "DeiT_tiny_patch16_224": 224,
    "SwinTransformer_tiny_patch4_window7_224": 224,
}
rng = np.random.RandomState(0)
label = paddle.to_tensor([3, 7])
criterion = paddle.nn.CrossEntropyLoss(label_smoothing=0.1)

results = {}
for name, size in NETS.items():
    image = paddle.to_tensor(rng.randn(2, 3, size, size).astype("float32"))
    net = seed_weights(getattr(backbone, name)(class_num=10), gain=1.0 if size == 224 else 1.4)
    net.eval()  # no dropout, so that the numbers do not depend on the random generator
    opt = paddle.optimizer.Momentum(
        1e-3, 0.9, parameters=net.parameters(), grad_clip=paddle.nn.ClipGradByGlobalNorm(5.0)
    )
    logits = net(image)
    loss = criterion(logits, label)
    loss.backward()
    norm = grad_norm(net)
    opt.step()
    with paddle.no_grad():
        after = criterion(net(image), label)
    results[name] = dict(
        tensors=len(net.state_dict()),
        logits=sample(logits),
        loss=float(loss),
        grad_norm=norm,
        loss_after=float(after),
    )
report(**results)
