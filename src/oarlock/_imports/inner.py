"""Paddle's inner modules, from which libraries import public names, whatever our own layout."""

_HYBRID = ["distributed.hybrid", "distributed.random_streams", "distributed.sharding"]

# For each package of Paddle's: the modules of ours that hold its names, where "" is the top level;
# and its inner modules, where "." is the package itself.
_INNER = {
    "amp": (["amp", "base.tracer"], "auto_cast grad_scaler"),
    "audio.backends": (["audio.backends"], "backend init_backend wave_backend"),
    "audio.features": (["audio.features"], "layers"),
    "autograd": (
        ["autograd", "autograd.jacobians"],
        "autograd backward_mode py_layer saved_tensors_hooks",
    ),
    "autograd.ir_backward": (["base.ir", "static"], "."),
    "base": (
        [
            "base",
            "static",
            "framework",
            "",
            "nn.initializer",
            "utils",
            "base.ir",
            "pir",
            "base.tracer",
        ],
        ". backward compiler core executor framework lod_tensor param_attr",
    ),
    "base.dygraph": (["base.dygraph", "base", "autograd", ""], ". base"),
    "base.initializer": (["nn.initializer"], "."),
    "base.io": (["base.reader", "io"], "."),
    "base.libpaddle": (["base.core", "base", "static", ""], ". pir"),
    "base.libpaddle.pir.ops": (["_C_ops"], "."),
    "base.layers": (["static.nn", ""], "."),
    "base.layer_helper": (["static.nn.common"], "."),
    "base.unique_name": (["utils.unique_name"], "."),
    "common_ops_import": (
        ["base.framework", "base.data_feeder", "static", "framework", "", "static.nn.common"],
        ".",
    ),
    "dataset.common": (["utils.download"], "."),
    "distributed": (
        ["distributed"],
        "parallel parallel.parallel_helper parallel_helper spawn",
    ),
    "distributed.checkpoint": (["distributed.flex_checkpoint"], "metadata utils"),
    "distributed.flex_checkpoint.dcp": (
        ["distributed.flex_checkpoint", "framework.background"],
        "full_param load_state_dict metadata save_state_dict sharded_weight utils",
    ),
    "distributed.communication": (
        ["distributed"],
        ". all_gather all_reduce all_to_all broadcast gather group recv reduce reduce_scatter"
        " scatter send",
    ),
    "distributed.communication.batch_isend_irecv": (["distributed.collective"], "."),
    "distributed.communication.serialization_utils": (["distributed.objects"], "."),
    "distributed.communication.stream": (["distributed.stream"], "."),
    "distributed.collective": (["distributed", "distributed.hybrid.regions"], "."),
    "distributed.fleet": (
        ["distributed.fleet", "distributed.hybrid"],
        "base base.distributed_strategy fleet model optimizer scaler utils"
        " utils.hybrid_parallel_util utils.log_util utils.sequence_parallel_utils",
    ),
    "distributed.fleet.base.topology": (["distributed.topology"], "."),
    "distributed.fleet.layers.mpu": (_HYBRID, ". mp_layers mp_ops random"),
    "distributed.fleet.meta_optimizers": (
        _HYBRID,
        ". dygraph_optimizer dygraph_optimizer.dygraph_sharding_optimizer"
        " dygraph_optimizer.hybrid_parallel_optimizer",
    ),
    "distributed.fleet.meta_parallel": (
        _HYBRID,
        ". meta_parallel_base parallel_layers parallel_layers.mp_layers parallel_layers.pp_layers"
        " parallel_layers.random pipeline_parallel sharding_parallel tensor_parallel",
    ),
    "distributed.fleet.meta_parallel.sharding": (
        ["distributed.sharding"],
        "group_sharded_optimizer_stage2 group_sharded_stage2 group_sharded_stage3"
        " group_sharded_utils",
    ),
    "distributed.fleet.utils.mix_precision_utils": (["distributed.main_grads"], "."),
    "distributed.fleet.utils.timer_helper": (["distributed.timers"], "."),
    "distributed.sharding": (["distributed.sharding"], "group_sharded"),
    "distributed.fleet.recompute": (["distributed.fleet", "distributed.recompute"], ". recompute"),
    "distribution": (
        ["distribution"],
        "bernoulli beta binomial categorical cauchy chi2 continuous_bernoulli dirichlet exponential"
        " exponential_family gamma geometric gumbel independent laplace lkj_cholesky lognormal"
        " multinomial multivariate_normal normal poisson student_t"
        " transformed_distribution uniform",
    ),
    "framework": (
        ["", "base", "base.framework", "static.nn.common", "base.tracer"],
        ". dtype framework random",
    ),
    "geometric": (["geometric"], "math message_passing.send_recv sampling.neighbors"),
    "hapi": (["hapi"], "dynamic_flops model_summary"),
    "hapi.hub": (["hub"], "."),
    "hapi.callbacks": (["callbacks"], "."),
    "incubate.autograd": (["incubate.autograd"], "functional primapi"),
    "incubate.nn": (["incubate.nn.attn_bias", "incubate"], "loss memory_efficient_attention"),
    "incubate.nn.functional": (["incubate.nn.functional"], "fp8 fused_transformer"),
    "incubate.nn.layer": (
        ["incubate.nn"],
        "fused_dropout_add fused_dropout_nd fused_linear fused_transformer",
    ),
    "incubate.operators": (
        ["incubate"],
        ". graph_khop_sampler graph_reindex graph_sample_neighbors graph_send_recv"
        " softmax_mask_fuse softmax_mask_fuse_upper_triangle",
    ),
    "incubate.tensor": (["incubate"], ". math"),
    "incubate.optimizer": (["incubate.optimizer", "incubate"], "lbfgs lookahead modelaverage"),
    "compat.nn": (["compat.nn"], "transformer"),
    "io": (["io", "base.reader"], "reader"),
    "io.dataloader": (
        ["io", "io.collate", "io.loader"],
        ". batch_sampler collate dataloader_iter dataset sampler worker",
    ),
    "jit": (["jit"], "api translated_layer"),
    "metric": (["metric"], "metrics"),
    "nn": (["nn"], "decode modules modules.container modules.module parameter"),
    "nn.functional": (
        ["nn.functional", "base.functions"],
        "activation common conv distance extension flash_attention input loss norm pooling sdpa"
        " transformer vision",
    ),
    "nn.initializer": (
        ["nn.initializer"],
        "assign bilinear constant dirac kaiming normal orthogonal uniform xavier",
    ),
    "nn.layer": (
        ["nn"],
        ". activation common container conv distance layers loss norm pooling rnn transformer"
        " vision",
    ),
    "nn.quant": (["nn.quant.weight_only"], "quantized_linear"),
    "nn.quant.qat": (["nn.quant.qat"], "conv linear"),
    "nn.utils": (
        ["nn.utils"],
        "clip_grad_norm_ clip_grad_value_ spectral_norm_hook transform_parameters weight_norm_hook",
    ),
    "optimizer": (
        ["optimizer"],
        "adadelta adagrad adam adamax adamw asgd lamb lbfgs momentum nadam radam rmsprop rprop sgd",
    ),
    "pir": (["base.ir", "static", "base.framework", "base.core"], ". core"),
    "profiler": (["profiler"], "profiler profiler_statistic utils"),
    "quantization": (
        ["quantization.factory", "quantization.config", "quantization.quantize"],
        "base_observer base_quanter ptq qat wrapper",
    ),
    "quantization.imperative": (
        ["quantization.imperative.ptq"],
        "ptq_config ptq_hooks ptq_registry",
    ),
    "quantization.observers": (["quantization.observers"], "abs_max groupwise"),
    "quantization.quanters": (["quantization.quanters"], "abs_max"),
    "sparse": (["sparse"], "binary creation multiary unary"),
    "sparse.nn.functional": (["sparse.nn.functional"], "conv pooling transformer"),
    "sparse.nn.layer": (["sparse.nn"], "activation conv norm pooling"),
    "static": (["static"], "input io"),
    "static.amp": (["static.amp"], "bf16 decorator fp16_lists fp16_utils"),
    "static.nn": (["static.nn", "nn.functional"], "common sequence_lod"),
    "static.nn.control_flow": (["static.nn", "static"], "."),
    "static.nn.metric": (["static"], "."),
    "tensor": (
        ["", "linalg", "base.functions", "signal"],
        ". array attribute creation einsum linalg logic manipulation math ops random search stat"
        " tensor to_string",
    ),
    "text.datasets": (["text"], ". imdb uci_housing"),
    "text.viterbi_decode": (["text"], "."),
    "utils": (["utils"], "deprecated install_check lazy_import"),
    "vision.datasets": (["vision.datasets"], "cifar flowers mnist voc2012"),
    "vision.models": (
        ["vision.models"],
        "alexnet googlenet inceptionv3 lenet mobilenetv1 mobilenetv2 mobilenetv3 squeezenet vgg",
    ),
    "vision.transforms": (
        ["vision.transforms", "vision.transforms.functional"],
        "functional_cv2 functional_pil functional_tensor transforms",
    ),
}

# The path of each inner module, and the modules of ours in which its names are looked up.
SOURCES = {
    package if module == "." else f"{package}.{module}": sources
    for package, (sources, modules) in _INNER.items()
    for module in modules.split()
}
