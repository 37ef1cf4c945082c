FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --no-transfer-progress -Dmaven.test.skip -Darchive.skip package

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap openjdk-17-jre-headless tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home baker \
    && install -d -o baker -m 0700 /data
COPY --from=build /source/baker-service/cli/target/dist /opt/baker
# The build's saved classes are for its own JVM.
RUN LC_ALL=C.UTF-8 /opt/baker/bin/save-classes /opt/baker/lib/bake.jsa
USER 10001
ENV LC_ALL=C.UTF-8 BAKER_DATA=/data PATH=/opt/baker/bin:$PATH \
    BAKER_BAKE_CLASSPATH=/opt/baker/lib/baker.jar:/opt/baker/lib/* BAKER_BAKE_SAVED_CLASSES=/opt/baker/lib/bake.jsa
EXPOSE 8080 9000
# tini reaps what a killed sandbox leaves.
ENTRYPOINT ["tini", "--"]
CMD ["java", "-Xmx512m", "-jar", "/opt/baker/server/quarkus-run.jar"]
