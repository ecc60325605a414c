package dev.urlsieve.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ObjectArrays;
import com.google.common.io.Closer;
import dev.urlsieve.testing.Certificates;
import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.Programs;
import dev.urlsieve.testing.RawRedis;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RespGuardsIT {
    @TempDir
    Path folder;

    @Test
    void keysHaveTheirRoles() throws IOException {
        try (ServiceProcess service =
                        start("--urlsieve.keys.read=r", "--urlsieve.keys.write=w", "--urlsieve.keys.admin=a");
                RawRedis redis = new RawRedis(service.redisPort());
                RawRedis stranger = new RawRedis(service.redisPort())) {
            assertThat(
                            redis.ask(
                                    "BF.EXISTS seen x; HELLO 3; AUTH x; AUTH r; BF.EXISTS seen a.example; BF.ADD seen a.example"))
                    .matches("-NOAUTH.* -NOAUTH.* -WRONGPASS.* \\+OK :0 -NOPERM.*write");
            assertThat(redis.ask(
                            "AUTH anyone w; BF.ADD seen a.example; BF.ADD other x; BF.INSERT other ITEMS x; DEL seen"))
                    .matches("\\+OK :1( -NOPERM[^-]*admin){3}");
            assertThat(redis.ask("HELLO 3 AUTH default a SETNAME me; BF.ADD other " + "x".repeat(20_000)))
                    .endsWith(" #t");

            stranger.send("*2\r\n$4\r\nECHO\r\n$20000\r\n");
            assertThat(stranger.line()).startsWith("-ERR Protocol error");
        }
    }

    @Test
    void limitsHoldAndEndOnlyTheirOwnConnection() throws Exception {
        try (ServiceProcess service = start(
                        "-Xmx128m",
                        "--urlsieve.limits.url-size=100B",
                        "--urlsieve.limits.batch-urls=5",
                        "--urlsieve.limits.batch-size=1MB",
                        "--urlsieve.limits.stall-timeout=1s");
                RawRedis redis = new RawRedis(service.redisPort())) {
            redis.expect("BF.MADD k a " + "x".repeat(101), "*2 :1 -ERR the URL is longer than 100 bytes");
            redis.expect("BF.MADD k 1 2 3 4 5 6; BF.CARD k", "-ERR a command holds at most 5 items :1");
            redis.expect("BF.MADD k 1 2 3 4; BF.MADD k 4 5", "*4 :1 :1 :1 :1 *2 :0 :1");
            assertThat(redis.ask("MULTI; " + "PING; ".repeat(6) + "EXEC")).contains("at most 5 commands", "-EXECABORT");

            for (String bad : List.of(
                    "*1\r\n$x\r\n",
                    RawRedis.command("ECHO", "x".repeat(3 << 20)),
                    "POST / HTTP/1.1\r\nHost: localhost\r\n\r\nDEL k\r\n")) {
                try (RawRedis other = new RawRedis(service.redisPort())) {
                    other.send("BF.ADD k a\r\n" + bad);
                    assertThat(other.line()).isEqualTo(":0");
                    assertThat(other.line()).startsWith("-ERR Protocol error");
                    assertThat(other.line()).isNull();
                }
            }
            try (RawRedis stalled = new RawRedis(service.redisPort())) {
                stalled.send("*2\r\n$4\r\nECHO\r\n$900000\r\n" + "x".repeat(500_000));
                assertThat(stalled.line()).isNull();
            }
            try (RawRedis deaf = new RawRedis(service.redisPort())) {
                String echo = RawRedis.command("ECHO", "x".repeat(100_000));
                assertThatThrownBy(() -> {
                            for (int i = 0; i < 1_000; i++) {
                                deaf.send(echo);
                            }
                        })
                        .isInstanceOf(SocketException.class);
            }
            redis.expect("BF.CARD k", ":6");
            assertThat(service.log()).doesNotContain("ERROR");
        }
    }

    @Test
    void aLongPipelineMayBeSentBeforeAnyOfItIsRead() throws IOException {
        try (ServiceProcess service = start("-Xmx256m");
                RawRedis redis = new RawRedis(service.redisPort())) {
            redis.send(RawRedis.command("BF.ADD", "k", "item").repeat(3_000_000));

            assertThat(new String(redis.socket.getInputStream().readNBytes(12_000_000), UTF_8)
                            .equals(":1\r\n" + ":0\r\n".repeat(2_999_999)))
                    .isTrue();
        }
    }

    @Test
    void idlePoolsStrangersAndInlineCommandsLeaveMemoryForOthers() throws IOException {
        String batch = RawRedis.command(
                Stream.concat(Stream.of("BF.MEXISTS", "none"), new GeneratedUrls(10_000, 1).urls(0).stream())
                        .toArray(String[]::new));
        try (ServiceProcess service = start("-Xmx128m", "--urlsieve.keys.read=r");
                Closer pool = Closer.create();
                SocketChannel stranger = SocketChannel.open(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), service.redisPort()))) {
            stranger.configureBlocking(false);
            ByteBuffer junk = ISO_8859_1.encode(("x".repeat(190) + "\n").repeat(200_000));
            for (int i = 0; i < 30; i++) {
                stranger.write(junk);
                await().untilAsserted(() -> {
                    RawRedis redis = pool.register(new RawRedis(service.redisPort()));
                    redis.send("AUTH r\r\n" + batch + "PING\r\n".repeat(5_000));
                    assertThat(redis.ask("PING")).startsWith("+OK *10000 :0").endsWith("+PONG");
                });
            }
            assertThat(service.log()).doesNotContain("ERROR");
        }
    }

    @Test
    void acknowledgedAddsAndSettingsOutliveAKill() throws Exception {
        AtomicIntegerArray acknowledged = new AtomicIntegerArray(4);
        try (ServiceProcess service = start()) {
            int port = service.redisPort();
            Threads.together(acknowledged.length(), thread -> {
                try (RawRedis redis = new RawRedis(port)) {
                    redis.ask("BF.RESERVE k 1e-9 1000000 NONSCALING");
                    while (true) {
                        redis.send(RawRedis.command("BF.ADD", "k", thread + "-" + acknowledged.get(thread)));
                        if (!":1".equals(redis.line())) {
                            return null;
                        }
                        if (acknowledged.incrementAndGet(thread) == 500) {
                            service.kill();
                        }
                    }
                } catch (SocketException killed) {
                    return null;
                }
            });
        }
        List<String> items = IntStream.range(0, acknowledged.length())
                .boxed()
                .flatMap(thread -> IntStream.range(0, acknowledged.get(thread)).mapToObj(i -> thread + "-" + i))
                .toList();
        try (ServiceProcess service = start();
                RawRedis redis = new RawRedis(service.redisPort())) {
            assertThat(service.client().answers("k", "check", items)).matches("1{500,}");
            redis.expect("BF.INFO k EXPANSION", "*1 $-1");
        }
    }

    @Test
    @Tag(ServiceProcess.E2E)
    void speaksTlsWhenHttpDoes() throws IOException {
        Certificates certificates = Certificates.create("redis");
        try (ServiceProcess service = new ServiceProcess(
                        folder,
                        Map.of(),
                        ServiceProcess.WITH_REDIS_PORT,
                        "--server.ssl.certificate=" + certificates.file("member.crt"),
                        "--server.ssl.certificate-private-key=" + certificates.file("member.key"));
                RawRedis plain = new RawRedis(service.redisPort())) {
            assertThat(Programs.run(
                            "redis-cli",
                            "-p",
                            "" + service.redisPort(),
                            "--tls",
                            "--cacert",
                            certificates.file("ca.crt"),
                            "PING"))
                    .isEqualTo("PONG\n");
            for (int connection = 0; connection < 2; connection++) {
                String batch = "BF.MEXISTS none" + " item".repeat(100);
                assertThat(Programs.run(
                                "sh",
                                "-c",
                                "redis-cli -r 3 --tls --cacert %s -p %d %s"
                                        .formatted(certificates.file("ca.crt"), service.redisPort(), batch)))
                        .as("a connection that moves to another loop")
                        .isEqualTo("0\n".repeat(300));
            }
            plain.send("PING\r\n");
            assertThat(plain.line()).isNotEqualTo("+PONG");
        }
    }

    private ServiceProcess start(String... options) throws IOException {
        return ServiceProcess.start(folder, ObjectArrays.concat(options, ServiceProcess.WITH_REDIS_PORT));
    }
}
