"""Backward, `paddle.grad`, hooks, and the switches of the tape."""

import threading

import numpy as np
import pytest
from helpers import assert_same, leaf

import paddle


def test_backward_adds_up_and_seeds_ones():
    x = leaf([1, 2])
    (x * x).backward()
    (x * 3).backward(paddle.to_tensor([1, 10], "float64"))
    assert_same(x.grad, [5, 34])


@pytest.mark.parametrize("seed", [np.ones(2), paddle.ones([3])])
def test_backward_refuses_a_seed_that_does_not_fit(seed):
    with pytest.raises(AssertionError):
        (leaf([1, 2]) * 2).backward(seed)


def test_a_second_backward_needs_retain_graph():
    x = leaf(3)
    y = x * x
    y.backward(retain_graph=True)
    y.backward()
    assert_same(x.grad, 12)
    with pytest.raises(SystemError, match="retain_graph"):
        y.backward()


def test_only_leaves_keep_a_gradient_unless_asked():
    x = leaf(2)
    kept, dropped = x * 2, x * 3
    kept.retain_grads()
    (kept * dropped).backward()
    assert dropped.grad is None
    assert_same(kept.grad, 6)


def test_clear_gradient_zeroes_or_removes():
    x = leaf([1, 2])
    x.clear_gradient()
    assert x.grad is None
    x.sum().backward()
    x.clear_gradient()
    assert_same(x.gradient(), [0, 0])
    x.sum().backward()
    assert_same(x.grad, [1, 1])
    x.clear_gradient(False)
    assert x.grad is None


def test_gradients_of_two_leaves_never_share_memory():
    x, y = leaf([1]), leaf([1])
    (x + y).backward()
    x.grad.zero_()
    assert_same(y.grad, [1])


def test_hooks_run_in_order_until_removed():
    x, seen = leaf(1), []
    doubling = x.register_hook(lambda g: g * 2)
    x.register_hook(lambda g: seen.append(float(g)))
    x._register_backward_hook(lambda: seen.append(-float(x.grad)))
    (x * 5).backward()
    assert doubling.remove() and not doubling.remove()
    (x * 5).backward()
    assert seen == [10, -10, 5, -15]
    with pytest.raises(RuntimeError, match="stop_gradient"):
        paddle.ones([1]).register_hook(print)


def test_a_final_hook_runs_once():
    x, seen = leaf(1), []
    paddle.base.core.eager._add_backward_final_hook(lambda: seen.append(float(x.grad)))
    for _ in range(2):
        (x * 4).backward()
    assert seen == [4]


def test_grad_fn_shows_the_history():
    x = leaf(1).requires_grad_()
    step = (x * x.exp()).grad_fn
    assert step.name() == "MultiplyGradNode"
    assert [part.name() for part in step.next_functions] == ["GradNodeAccumulation", "ExpGradNode"]


def test_no_grad_holds_for_its_own_thread_only():
    x, stops = leaf(1), []
    with paddle.no_grad():
        other = threading.Thread(target=lambda: stops.append((x * 2).stop_gradient))
        other.start()
        other.join()
        stops.append((x * 2).stop_gradient)
        with paddle.enable_grad():
            stops.append((x * 2).stop_gradient)
    assert stops == [False, True, False]


def test_no_grad_on_a_generator_spares_its_caller():
    @paddle.no_grad()
    def modes():
        yield paddle.is_grad_enabled()
        raise KeyError

    steps = modes()
    assert (next(steps), paddle.is_grad_enabled()) == (False, True)
    with pytest.raises(KeyError):
        next(steps)
    assert paddle.is_grad_enabled()


def test_no_grad_on_a_generator_passes_on_throw_and_close():
    seen = []

    @paddle.no_grad()
    def modes():
        try:
            yield
        except KeyError:
            yield paddle.is_grad_enabled()
        finally:
            seen.append(paddle.is_grad_enabled())

    steps = modes()
    next(steps)
    assert steps.throw(KeyError()) is False
    steps.close()
    assert seen == [False] and paddle.is_grad_enabled()


def test_grad_weighs_its_outputs_and_leaves_the_leaves_alone():
    x = leaf([1, 2])
    (g,) = paddle.grad([x * x, x * 3], x, [paddle.to_tensor([2, 0], "float64"), None])
    assert_same(g, [7, 3])
    assert g.stop_gradient and x.grad is None


def test_grad_with_create_graph_can_be_differentiated():
    y = (x := leaf(2)) ** 4
    for expected in (32, 48, 48, 24):
        (y,) = paddle.grad(y, x, create_graph=True)
        assert_same(y, expected)


def test_grad_of_an_unused_or_blocked_input():
    x, unused = leaf(2), leaf(1)
    with pytest.raises(ValueError, match="allow_unused"):
        paddle.grad(x * x, [x, unused])
    square = x * x
    found = paddle.grad(square + x, [x, unused], allow_unused=True, no_grad_vars=square)
    assert (float(found[0]), found[1]) == (1, None)


def test_backward_refuses_a_saved_tensor_that_was_overwritten():
    for write in (paddle.Tensor.zero_, lambda y: y.reshape_([2, 1]), lambda y: y[1:].fill_(1)):
        y = leaf([1, 2]) * 1
        z = y.sin()
        write(y)
        with pytest.raises(RuntimeError, match="tensor_version:1 != wrapper_version_snapshot:0"):
            z.backward()


def test_a_retained_gradient_is_the_latest_from_before_later_hooks_and_writes():
    y = leaf([1.0]) * 2
    y.retain_grads()
    y.register_hook(lambda g: g * 5)
    y.scale_(3.0)
    for _ in range(2):
        y.backward(retain_graph=True)
        assert y.grad.tolist() == [3]


def test_backward_reaches_through_integers():
    x, counts = leaf([1.5]), leaf([2], "int32")
    (x.astype("int64") * counts).sum().backward()
    assert (x.grad.tolist(), counts.grad.tolist()) == ([0], [1])


def test_a_seed_may_have_another_rank_and_a_constant_gradient_can_be_walked():
    x = leaf([1.0, 2.0])
    (g,) = paddle.grad(x.sum(), x, paddle.full([1], 3, "float64"), create_graph=True)
    assert g.tolist() == [3, 3] and not g.stop_gradient


@pytest.mark.parametrize("kind", [list, tuple, set])
def test_any_collection_of_tensors_can_block_a_gradient(kind):
    x = paddle.to_tensor(2.0, stop_gradient=False)
    y = x * 3
    assert paddle.grad(x * y, x, no_grad_vars=kind([y]))[0].item() == 6
