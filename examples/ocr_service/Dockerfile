# From the root of the clone, with the models in a folder as server.py describes:
#
#     docker build -f examples/ocr_service/Dockerfile -t ocr .
#     docker run --init -p 127.0.0.1:8000:8000 -v "$PWD/models:/models:ro" ocr
FROM python:3.12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends g++
COPY pyproject.toml CMakeLists.txt README.md LICENSE /oarlock/
COPY csrc /oarlock/csrc
COPY src /oarlock/src
RUN python -m venv /venv && OARLOCK_REQUIRE_NATIVE=1 /venv/bin/pip install /oarlock scipy

FROM python:3.12-slim
COPY --from=build /venv /venv
COPY examples/ocr_service/server.py /server.py
USER nobody
EXPOSE 8000
CMD ["/venv/bin/python", "/server.py", "/models", "--host", "0.0.0.0"]
