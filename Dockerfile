FROM node:22-bookworm-slim AS package
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:22-bookworm-slim
COPY --from=package /tmp/parlor-*.tgz /tmp/
RUN npm install --global --ignore-scripts /tmp/parlor-*.tgz \
  && rm -r /tmp/parlor-*.tgz /root/.npm \
  && install --directory --owner node /data
USER node
# Deno fetches Parlor's libraries now, so that a container needs no registry.
RUN parlor --version

ENV PARLOR_HOST=0.0.0.0 PARLOR_ADMIN_HOST=0.0.0.0 PARLOR_DATA=/data
VOLUME /data
EXPOSE 2323 2324 8000 8001
HEALTHCHECK --interval=10s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8001/readyz').then((r) => process.exit(+!r.ok))"]
ENTRYPOINT ["parlor"]
CMD ["serve"]
