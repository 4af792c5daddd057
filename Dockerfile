FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/goboom
COPY requirements/run.txt /source/
RUN /opt/goboom/bin/pip install --no-cache-dir --requirement /source/run.txt
COPY . /source
RUN /opt/goboom/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
RUN useradd --system --uid 10001 goboom && install --directory --owner goboom --mode 700 /data
COPY --from=build /opt/goboom /opt/goboom
ENV PATH=/opt/goboom/bin:$PATH PYTHONUNBUFFERED=1 GOBOOM_DATA_DIR=/data
USER goboom
EXPOSE 8000
CMD ["goboom", "serve", "--host", "0.0.0.0"]
