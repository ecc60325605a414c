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

    @Test
    void atTheLimitIdleOnesMakeRoomAndAnUploadThatPausesIsKept(@TempDir Path folder) throws IOException {
        try (ServiceProcess service =
                        ServiceProcess.start(folder, "-Xmx512m", "--urlsieve.limits.connection-memory-share=0.001");
                Closer closer = Closer.create()) {
            Socket upload = closer.register(new Socket(InetAddress.getLoopbackAddress(), service.port()));
            upload.getOutputStream().write((head("add", 9) + "a.ex").getBytes(UTF_8));
            for (int i = 0; i < 100; i++) {
                closer.register(new Socket(InetAddress.getLoopbackAddress(), service.port()));
            }

            assertThat(RawRequest.exchange(service.port(), "GET /actuator/health/liveness", "Host: localhost"))
                    .startsWith("HTTP/1.1 200");
            assertThat(reply(upload, "ample")).startsWith("HTTP/1.1 200");
        }
    }

    @Test
    void aConnectionOutlivesAFileThatWasRefusedHalfWay(@TempDir Path folder) throws IOException {
        try (ServiceProcess service = ServiceProcess.start(folder, "--server.http2.enabled=true");
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
            String file = "<urlset>" + "<a>".repeat(1 << 20);

            assertThat(reply(socket, head("import", file.length()) + file)).startsWith("HTTP/1.1 400");
            assertAnswers(socket);
            assertThat(reply(
                            socket,
                            head("add", 0).replace("Content-Length: 0", "Transfer-Encoding: gzip, chunked")
                                    + "0\r\n\r\n"))
                    .startsWith("HTTP/1.1 415");
        }
    }

    private static String head(String call, int length) {
        return "POST /v1/filters/seen/" + call
                + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\nContent-Length: " + length + "\r\n\r\n";
    }

    private static void assertAnswers(Socket socket) throws IOException {
        assertThat(reply(socket, CHECK)).startsWith("HTTP/1.1 200");
    }

    private static String reply(Socket socket, String toSend) throws IOException {
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(toSend.getBytes(UTF_8));
        return new Scanner(socket.getInputStream(), UTF_8).useDelimiter("}").next();
    }
}
