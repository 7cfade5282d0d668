"""Makes an int8 model of a saved one, from samples of its inputs."""
