package dev.urlsieve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.Threads;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag(ServiceProcess.E2E)
class KeyedAddsIT {
    /** All that are kept at once at 5,000 calls a second on 512 MB, for a quarter of that heap. */
    private static final int CALLS = 5_000 * 310 / 4;

    private static final String HEAP = "-Xmx128m";
    private static final int CONNECTIONS = 50;

    @Test
    void aSmallHeapKeepsFiveMinutesOfKeysThroughARestart(@TempDir Path folder) throws Exception {
        try (ServiceProcess service = ServiceProcess.start(folder, HEAP)) {
            int port = service.port();
            Threads.together(CONNECTIONS, first -> {
                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                    BufferedReader replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                    for (int call = first; call < CALLS; call += CONNECTIONS) {
                        socket.getOutputStream().write(add(call).getBytes(UTF_8));
                        assertThat(replies.readLine()).startsWith("HTTP/1.1 200");
                        assertThat(replies.lines()
                                        .filter(line -> line.length() == 1)
                                        .findFirst())
                                .isPresent();
                    }
                }
                return null;
            });
        }

        try (ServiceProcess service = ServiceProcess.start(folder, HEAP)) {
            for (int call = CALLS - 1; call > CALLS - 100_000; call -= 10_000) {
                assertThat(service.client()
                                .with("Idempotency-Key", "key" + call)
                                .answers("seen", "add", List.of(url(call))))
                        .isEqualTo("1");
            }
            assertThat(service.client()
                            .with("Idempotency-Key", "other")
                            .answers("blacklist", "add", List.of("a.example")))
                    .isEqualTo("1");
        }
    }

    private static String add(int call) {
        return "POST /v1/filters/seen/add HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\nAccept: text/plain\r\n"
                + "Idempotency-Key: key" + call + "\r\nContent-Length: "
                + url(call).length() + "\r\n\r\n" + url(call);
    }

    private static String url(int call) {
        return "https://a.example/" + call;
    }
}
