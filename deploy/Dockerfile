# From the repository's root: docker build -f deploy/Dockerfile -t wallpass .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY config config
COPY frontend frontend
COPY games games
COPY puzzles puzzles
COPY rooms rooms
RUN python -m venv /opt/wallpass \
    && /opt/wallpass/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/wallpass /opt/wallpass
RUN useradd --system --create-home --home-dir /data wallpass
USER wallpass
WORKDIR /data
# The engine is compiled for the processor that runs it, so at the first start and not here.
ENV PATH=/opt/wallpass/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    WALLPASS_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/engine
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["wallpass"]
CMD ["serve", "--host", "0.0.0.0"]
