package dev.urlsieve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import dev.urlsieve.testing.RawRequest;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleConnectionsIT {

    private static final String CHECK = "GET /v1/filters/seen/check?url=a.example HTTP/1.1\r\nHost: localhost\r\n\r\n";

    @Test
    @Tag(ServiceProcess.E2E) // Many systems allow a process fewer open files.
    void aSmallHeapAnswersBehindFiveThousandAndKeepsThemAll(@TempDir Path folder) throws IOException {
        try (ServiceProcess service = ServiceProcess.start(folder, "-Xmx512m");
                Closer closer = Closer.create()) {
            int port = service.port();
            List<Socket> idle = new ArrayList<>();
            for (int i = 0; i < 5_000; i++) {
                idle.add(closer.register(new Socket(InetAddress.getLoopbackAddress(), port)));
                assertAnswers(idle.get(i));
            }

            assertThat(RawRequest.exchange(port, "GET /actuator/health/liveness", "Host: localhost"))
                    .startsWith("HTTP/1.1 200");
            for (Socket socket : idle) {
                assertAnswers(socket);
            }
            assertThat(service.log()).doesNotContain("OutOfMemoryError", "ERROR");
        }
    }

    private static void assertAnswers(Socket socket) throws IOException {
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(CHECK.getBytes(UTF_8));
        assertThat(new Scanner(socket.getInputStream(), UTF_8).useDelimiter("}").next())
                .startsWith("HTTP/1.1 200");
    }
}
