package dev.urlsieve.resp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import dev.urlsieve.testing.RawRedis;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The replies here are RedisBloom 8.8's, where it has the same case. */
class RespCommandsIT {
    private static final String FULL = "-ERR non scaling filter is full";

    @TempDir
    static Path folder;

    private static ServiceProcess service;
    private RawRedis redis;

    @BeforeAll
    static void start() throws IOException {
        service = ServiceProcess.start(folder, ServiceProcess.WITH_REDIS_PORT);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @BeforeEach
    void connect() throws IOException {
        redis = new RawRedis(service.redisPort());
    }

    @AfterEach
    void disconnect() throws IOException {
        redis.close();
    }

    @Test
    void addsAndChecksItemsByteForByte() throws IOException {
        redis.expect(
                "BF.EXISTS a x; BF.MEXISTS a x y; BF.CARD a; TYPE a; BF.INFO a", ":0 *2 :0 :0 :0 +none -ERR not found");
        redis.expect("BF.ADD a x; bf.add a x; BF.MADD a y x  \377\0 X; BF.ADD a y", ":1 :0 *5 :1 :0 :1 :1 :1 :0");
        redis.expect("BF.EXISTS a z; BF.ADD a z; BF.MEXISTS a z  \376\0", ":0 :1 *3 :1 :1 :0");
        redis.expect("BF.CARD a; TYPE a; EXISTS a a none", ":6 +MBbloom-- :2");
        assertThat(service.client().answers("a", "check", List.of("x", "w"))).isEqualTo("10");
        assertThat(service.client().get("/actuator/prometheus").text())
                .contains("urlsieve_adds_total{filter=\"a\",result=\"added\"} 6.0", "urlsieve_resp_connections");
        redis.expect("BF.ADD a w; DEL a none a; BF.EXISTS a x", ":1 :1 :0");
    }

    @Test
    void filtersMadeOverHttpKeepTheirUrlHandling() throws IOException {
        assertThat(redis.ask("BF.MADD seen http://a.example/ http://[ HTTP://A.example:80/#top"))
                .matches("\\*3 :1 -ERR .* :0");
        redis.expect(
                "BF.ADD blacklist bad.example; BF.MEXISTS blacklist www.bad.example/a ok.example http://[",
                ":1 *3 :1 :0 :1");
    }

    @Test
    void reservesAndDescribes() throws IOException {
        redis.expect(
                "BF.RESERVE r 0.5 100 EXPANSION 4; BF.RESERVE r 0.5 100 EXPANSION 4; BF.RESERVE r 0.1 5",
                "+OK -ERR item exists -ERR item exists");
        redis.expect(
                "BF.RESERVE s x 5; BF.RESERVE s NaN 5; BF.RESERVE s 0.1 x; BF.RESERVE s 0.1 0",
                "-ERR bad error rate -ERR bad error rate -ERR bad capacity -ERR bad capacity");
        redis.expect(
                "BF.INFO r",
                "*10 +Capacity :100 +Size :64 +Number of filters :1 +Number of items inserted :0 +Expansion rate :4");
        redis.expect("BF.INFO r capacity", "*1 :100");
        assertThat(redis.ask("HELLO 3")).startsWith("%7").contains("proto :3");
        redis.expect("BF.INFO r ITEMS; BF.MADD r a a", "%1 +Number of items inserted :0 *2 #t #f");
        assertThat(redis.ask("BF.ADD r b; HELLO 2; BF.EXISTS r b"))
                .startsWith("#t *14")
                .endsWith(":1");
    }

    @Test
    void inserts() throws IOException {
        redis.expect("BF.INSERT i NOCREATE ITEMS a; BF.INSERT i CAPACITY x ITEMS a", "-ERR not found -Bad capacity");
        redis.expect("BF.INSERT i CAPACITY 77 ERROR 1e-5 ITEMS ITEMS a; BF.INFO i CAPACITY", "*2 :1 :1 *1 :77");
        redis.expect("BF.INSERT i NOCREATE ITEMS a b", "*2 :0 :1");
    }

    @Test
    void aNonScalingFilterStopsAtItsCapacity() throws IOException {
        redis.expect("BF.RESERVE n 1e-6 2 NONSCALING; BF.MADD n 1 2 1 3 1 4", "+OK *4 :1 :1 :0 " + FULL);
        redis.expect("BF.ADD n 9; BF.ADD n 1; BF.CARD n; BF.INFO n EXPANSION", FULL + " :0 :2 *1 $-1");
    }

    @Test
    void runsTransactionsInOrder() throws IOException {
        redis.expect(
                "MULTI; BF.ADD t a; BF.ADD t a; PING; DEL t; EXEC",
                "+OK +QUEUED +QUEUED +QUEUED +QUEUED *4 :1 :0 +PONG :1");
        redis.expect("MULTI; BF.ADD t a; DISCARD; EXEC; EXISTS t", "+OK +QUEUED +OK -ERR EXEC without MULTI :0");
        redis.expect(
                "MULTI; BF.ADD t a; NOPE; EXEC; EXISTS t",
                "+OK +QUEUED -ERR unknown command 'NOPE' -EXECABORT Transaction discarded because of previous errors. :0");
    }

    @Test
    void anErrorLeavesTheConnectionUsableAndForgesNoReply() throws IOException {
        redis.expect(
                "X\r\n+OK; BF.ADD k; SELECT 1; SELECT 0",
                "-ERR unknown command 'X  +OK' -ERR wrong number of arguments for 'bf.add' command -ERR DB index is out of range +OK");
        assertThat(redis.ask("BF.ADD ../x a")).startsWith("-ERR A filter's name must match");
        redis.send("QUIT\r\nBF.ADD q a\r\n");
        assertThat(redis.line()).isEqualTo("+OK");
        assertThat(redis.line()).isNull();
    }

    @Test
    void answersACallerThatHasStoppedSending() throws IOException {
        redis.send("BF.ADD h a\nPING\n");
        redis.socket.shutdownOutput();

        assertThat(new String(redis.socket.getInputStream().readAllBytes(), UTF_8))
                .isEqualTo(":1\r\n+PONG\r\n");
    }

    @Test
    void exactlyOneCallerIsToldThatAnItemIsNew() throws Exception {
        String adds = IntStream.range(0, 5_000)
                .mapToObj(i -> "BF.ADD race" + i / 7 % 2 + " " + i)
                .collect(Collectors.joining("; "));

        List<Integer> yeses = Threads.together(8, thread -> {
            try (RawRedis own = new RawRedis(service.redisPort())) {
                return CharMatcher.is('1').countIn(own.ask(adds));
            }
        });

        assertThat(yeses.stream().mapToInt(it -> it).sum()).isEqualTo(5_000);
    }
}
