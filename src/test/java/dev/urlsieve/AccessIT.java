package dev.urlsieve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.RawRequest;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessIT {
    private static final List<String> KEYS = List.of("unknown-secret", "read-secret", "write-secret", "admin-secret");

    /** The calls that each of those keys is the weakest to be allowed. */
    private static final List<List<String>> CALLS = List.of(
            List.of(
                    "GET /actuator/health/liveness",
                    "GET /v3/api-docs",
                    "GET /v3/api-docs/swagger-config",
                    "GET /swagger-ui/index.html"),
            List.of(
                    "GET /v1/filters",
                    "GET /v1/sizing",
                    "GET /actuator/prometheus",
                    "GET ~/stats",
                    "GET ~/check",
                    "POST ~/check",
                    "GET /v1/filters/absent/gate/nginx",
                    "POST /v1/filters/absent/gate/forwarded"),
            List.of(
                    "POST ~/add",
                    "POST ~/%61dd",
                    "POST ~/remove",
                    "POST ~/import",
                    "GET ~/sample",
                    "GET ~/rules",
                    "GET ~/sources",
                    "PUT ~/sources/a",
                    "DELETE ~/sources/a"),
            List.of("PUT ~", "GET ~/backup", "GET ~/%62ackup", "POST ~/restore", "DELETE ~", "GET /anything"));

    @TempDir
    Path folder;

    @Test
    void eachCallTakesItsRoleAndNoKeyIsLogged() throws IOException {
        Map<String, String> variables = Map.of("URLSIEVE_KEYS_READ", "another,read-secret");
        try (ServiceProcess service = new ServiceProcess(
                        folder,
                        variables,
                        "--urlsieve.keys.write[0]=write-secret",
                        "--urlsieve.keys.admin=admin-secret")
                .awaitReady()) {
            for (int needed = 0; needed < CALLS.size(); needed++) {
                for (String call : CALLS.get(needed)) {
                    for (int held = 0; held < KEYS.size(); held++) {
                        int status = send(service.client().with("X-API-Key", KEYS.get(held)), call)
                                .status();
                        if (held >= needed) {
                            assertThat(status).as(call).isNotIn(401, 403, 500);
                        } else {
                            assertThat(status).as(call).isEqualTo(held == 0 ? 401 : 403);
                        }
                    }
                }
            }
            Client bearer = service.client().with("Authorization", "bearer read-secret");
            bearer.with("Origin", "https://console.example").get("/v1/filters").expect(200);
            bearer.with("X-API-Key", "unknown-secret").get("/v1/filters").expect(401);
            assertThat(service.client().get("/v1/filters").expect(401).headers().firstValue("WWW-Authenticate"))
                    .hasValue("Bearer");
            assertThat(RawRequest.exchange(service.port(), "GET /swagger-ui/%2e%2e/v1/filters", "Host: localhost"))
                    .startsWith("HTTP/1.1 401");
            RawRequest.exchange(service.port(), "GET /v1/filters", "Host: localhost", "X-API-Key: admin-secret\u0001");
            assertThat(service.log()).doesNotContain("-secret");
        }
    }

    @Test
    void aMisspeltKeySettingIsNamedWithoutItsValue() throws IOException {
        try (ServiceProcess service = new ServiceProcess(folder, Map.of(), "--urlsieve.keys.wirte=write-secret")) {
            assertThat(service.awaitExit()).isNotZero();
            assertThat(service.log()).contains("urlsieve.keys.wirte").doesNotContain("write-secret");
        }
    }

    /** It opens a port to the network for a moment, so the plain build leaves it out. */
    @Test
    @Tag(ServiceProcess.E2E)
    void toldToListenElsewhereWithNoKeysItMakesOneAndKeepsIt() throws IOException {
        Path file = folder.resolve("data/admin.key");
        String key = null;
        for (int start = 0; start < 2; start++) {
            try (ServiceProcess service = ServiceProcess.start(folder, "--server.address=0.0.0.0")) {
                key = key == null ? Files.readString(file).strip() : key;

                service.client().get("/v1/filters").expect(401);
                service.client()
                        .with("X-API-Key", key)
                        .get("/v1/filters/seen/backup")
                        .expect(200);
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
                assertThat(service.log()).contains(file.toString()).doesNotContain(key);
            }
        }
    }

    private static Client.Reply send(Client client, String call) {
        int space = call.indexOf(' ');
        return client.send(
                call.substring(0, space), call.substring(space + 1).replace("~", "/v1/filters/seen"), new byte[0]);
    }
}
