import numpy as np
import pytest
from hapi import cases
from recording import assert_matches, recorded

import paddle
from paddle import nn

RECORDED = recorded(cases)


@pytest.mark.parametrize("name", cases.RUNS)
def test_as_in_paddle(name):
    assert_matches(cases.RUNS[name](), RECORDED[name], name)


def test_num_iters_counts_batches_across_epochs():
    cases.model().fit(
        cases.dataset(),
        batch_size=6,
        num_iters=6,
        verbose=0,
        callbacks=(history := cases.History()),
    )
    assert [event[0] for event in history.events] == [0, 1, 2, 3, 0, 1]


@pytest.mark.parametrize("num_iters", [3, 5, 7])
def test_no_accumulated_gradient_is_left_when_num_iters_ends_an_epoch_early(num_iters):
    model = cases.model()
    model.fit(
        cases.dataset(), batch_size=6, num_iters=num_iters, accumulate_grad_batches=2, verbose=0
    )
    assert not any(x.grad.numpy().any() for x in model.parameters())


@pytest.mark.parametrize(("verbose", "lines"), [(0, 0), (1, 2), (2, 3)])
def test_progress_in_a_file_is_plain_lines(capsys, verbose, lines):
    cases.model().fit(cases.dataset(), batch_size=6, log_freq=3, verbose=verbose)
    text = capsys.readouterr().out
    assert text.count("\n") == lines
    assert text.replace("\n", "").isprintable()
    assert ("step 4/4" in text and "acc_top2: " in text) == bool(verbose)


def test_save_and_resume(tmp_path):
    first, second, batch = cases.model(), cases.model(), cases.dataset().tensors
    first.train_batch(*batch)
    first.save(tmp_path / "run")
    second.load(tmp_path / "run.pdparams")
    for model in (first, second):
        model.train_batch(*batch)
    assert first.eval_batch(*batch) == second.eval_batch(*batch)
    wider = paddle.Model(nn.Linear(5, 3))
    with pytest.raises(ValueError, match=r"weight needs shape \[5, 3\]"):
        wider.load(tmp_path / "run")
    with pytest.warns(UserWarning, match="weight"):
        wider.load(tmp_path / "run", skip_mismatch=True)
    assert wider.network.bias.any()


def test_predict_passes_over_the_labels():
    model, data = cases.model(), cases.dataset()
    (stacked,) = model.predict(data, 5, stack_outputs=True, verbose=0)
    np.testing.assert_allclose(stacked, model.network(data.tensors[0]), atol=1e-6)
    assert [len(part) for part in model.predict(data, 20, verbose=0)[0]] == [20, 2]


def test_summary_and_flops(capsys):
    net = nn.Sequential(nn.Conv2D(2, 4, 3), nn.BatchNorm2D(4), nn.Flatten(), nn.Linear(36, 5))
    net[1].eval()
    assert paddle.summary(net, (None, 2, 5, 5)) == {"total_params": 277, "trainable_params": 269}
    assert "[1, 4, 3, 3]" in capsys.readouterr().out
    assert (net.training, net[1].training) == (True, False)

    def count(layer, inputs, output):
        layer.total_ops += 1000

    total = paddle.flops(net, [1, 2, 5, 5], {nn.Flatten: count}, print_detail=True)
    assert total == 36 * 19 + 72 + 1000 + 180


def test_accuracy():
    scores = paddle.to_tensor([[0.1, 0.3, 0.6], [0.5, 0.4, 0.1]])
    for labels in ([2, 1], [[2], [1]], [[0, 0, 1], [0, 1, 0]]):
        assert [
            float(paddle.metric.accuracy(scores, paddle.to_tensor(labels), k)) for k in (1, 2)
        ] == [0.5, 1]
    with pytest.raises(ValueError, match="a label for each row"):
        paddle.metric.accuracy(scores, paddle.to_tensor([2]))


def test_saved_for_inference_with_the_shapes_that_it_has_seen(tmp_path):
    model, (x, _) = cases.model(), cases.dataset().tensors
    with pytest.raises(RuntimeError, match="shapes of the inputs"):
        model.save(tmp_path / "net", training=False)
    (expected,) = model.predict_batch(x)
    model.save(tmp_path / "net", training=False)
    np.testing.assert_allclose(
        paddle.jit.load(str(tmp_path / "net"))(x[:3]), expected[:3], atol=1e-6
    )
