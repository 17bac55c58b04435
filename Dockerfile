# The full image has the C compiler that the engine needs.
FROM python:3.11-bookworm AS build
COPY . /source
RUN python -m venv /opt/cardsite \
    && CARDSITE_COMPILE=1 /opt/cardsite/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data cardsite && install -d -o cardsite -m 700 /data
COPY --from=build /opt/cardsite /opt/cardsite
ENV PATH=/opt/cardsite/bin:$PATH CARDSITE_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m --interval=15s --timeout=10s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["cardsite", "serve", "--host", "0.0.0.0"]
