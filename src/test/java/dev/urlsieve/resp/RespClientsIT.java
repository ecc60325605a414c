package dev.urlsieve.resp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Programs;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisProtocol;

/** Real clients at their defaults, with a key as the password. */
class RespClientsIT {
    private static final String KEY = "secret";

    @TempDir
    static Path folder;

    private static ServiceProcess service;
    private static int port;

    @BeforeAll
    static void start() throws IOException {
        service = ServiceProcess.start(folder, ServiceProcess.WITH_REDIS_PORT, "--urlsieve.keys.admin=" + KEY);
        port = service.redisPort();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @ParameterizedTest
    @EnumSource
    void jedis(RedisProtocol protocol) {
        String name = "jedis-" + protocol;
        try (RedisClient jedis = RedisClient.builder()
                .hostAndPort("127.0.0.1", port)
                .clientConfig(DefaultJedisClientConfig.builder()
                        .password(KEY)
                        .protocol(protocol)
                        .build())
                .build()) {
            assertThat(jedis.bfReserve(name, 0.001, 1000)).isEqualTo("OK");
            assertThat(jedis.bfMAdd(name, "a", "b", "a")).containsExactly(true, true, false);
            try (var pipeline = jedis.pipelined()) {
                var added = pipeline.bfAdd(name, "c");
                var absent = pipeline.bfExists(name, "d");
                pipeline.sync();
                assertThat(List.of(added.get(), absent.get())).containsExactly(true, false);
            }
            assertThat(jedis.bfInfo(name)).containsEntry("Number of items inserted", 3L);
        }
    }

    @Test
    void lettuce() {
        try (var client = io.lettuce.core.RedisClient.create("redis://" + KEY + "@127.0.0.1:" + port)) {
            var lettuce = client.connect().sync();

            assertThat(lettuce.bfAdd("lettuce", "a")).isTrue();
            assertThat(lettuce.bfMExists("lettuce", "a", "b")).containsExactly(true, false);
            assertThat(lettuce.del("lettuce")).isEqualTo(1);
        }
    }

    @Test
    @Tag(ServiceProcess.E2E)
    void redisCli() throws IOException {
        String cli = "redis-cli --no-auth-warning -a " + KEY + " -p " + port;

        assertThat(Programs.run("sh", "-c", "seq -f 'BF.ADD cli %g' 50000 | " + cli + " --pipe"))
                .contains("errors: 0, replies: 50000");
        assertThat(Programs.run("sh", "-c", cli + " -3 BF.MEXISTS cli 50000 'not there'"))
                .isEqualTo("(true)\n(false)\n");
    }

    @Test
    @Tag(ServiceProcess.E2E)
    void redisPy() throws IOException {
        String python = System.getenv().getOrDefault("REDIS_PYTHON", "python3");

        assertThat(Programs.run(python, TestFiles.resource("redis/client.py").toString(), "" + port, KEY))
                .isEqualTo("[True, True, False] [[True], False, 3] 1000\n".repeat(2));
    }

    @Test
    @Tag(ServiceProcess.E2E)
    void nodeRedis() throws IOException {
        assertThat(Programs.run("node", TestFiles.resource("redis/client.cjs").toString(), "" + port, KEY))
                .isEqualTo("[[true,true,false],[true,false],1000]\n");
    }
}
