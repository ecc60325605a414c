FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /build
COPY pom.xml application.yml ./
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dmaven.test.skip=true package

FROM eclipse-temurin:25-jre
RUN useradd --system --uid 10001 urlsieve && install -d -o urlsieve -m 700 /data
COPY --from=build /build/target/urlsieve.jar /app/urlsieve.jar
COPY --chmod=755 integrations/docker/start.sh /app/start.sh
USER 10001
WORKDIR /app
VOLUME /data
ENV URLSIEVE_DATA_DIR=/data \
    SERVER_ADDRESS=0.0.0.0 \
    SERVER_PORT=8080
EXPOSE 8080
# Bash alone, so that the image needs no HTTP client.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/$SERVER_PORT && printf 'GET /actuator/health/readiness HTTP/1.0\\r\\n\\r\\n' >&3 && head -1 <&3 | grep -q ' 200'"]
ENTRYPOINT ["/app/start.sh", "-jar", "/app/urlsieve.jar"]
