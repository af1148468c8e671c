# ./workbook installs its own packages when the container is made: see devcontainer.json.
FROM debian:13
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates git sudo \
    && useradd --create-home --shell /bin/bash learner \
    && echo 'learner ALL=(root) NOPASSWD: ALL' >/etc/sudoers.d/learner
ENV LANG=C.UTF-8
