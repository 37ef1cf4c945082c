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
USER 10001
ENV LC_ALL=C.UTF-8 BAKER_DATA=/data BAKER_BAKE_CLASSPATH=/opt/baker/lib/* PATH=/opt/baker/bin:$PATH
EXPOSE 8080 9000
# tini reaps what a killed sandbox leaves.
ENTRYPOINT ["tini", "--"]
CMD ["java", "-Xmx512m", "-jar", "/opt/baker/server/quarkus-run.jar"]
