FROM python:3.11.14-slim-bookworm AS base
ENV PATH=/opt/ttr/bin:$PATH PYTHONUNBUFFERED=1

FROM base AS build
WORKDIR /src
COPY requirements.txt .
RUN python -m venv /opt/ttr \
    && pip install --no-cache-dir --no-deps --only-binary :all: -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && pip check \
    && pip uninstall --yes pip setuptools

FROM base
RUN useradd --uid 10001 --no-create-home ttr && install -d -o ttr -g ttr -m 700 /data
COPY --from=build /opt/ttr /opt/ttr
ENV TTR_DATA_DIR=/data
USER 10001
VOLUME /data
HEALTHCHECK --interval=60s --timeout=15s --start-period=60s CMD ["ttr", "health"]
ENTRYPOINT ["ttr"]
